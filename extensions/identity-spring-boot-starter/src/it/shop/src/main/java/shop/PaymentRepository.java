package shop;

import dev.canonid.CanonicalId;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface PaymentRepository extends JpaRepository<Payment, UUID> {
  long countByInvoice(String invoice);

  @Query("select new dev.canonid.CanonicalId(p.id) from Payment p where p.id = :id")
  CanonicalId builtFromAUuid(UUID id);

  @Query("select p.id from Payment p where p.id = :id")
  CanonicalId projectedFromAUuid(UUID id);
}
