package shop;

import dev.canonid.CanonicalId;
import java.util.List;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface Purchases extends JpaRepository<Purchase, CanonicalId> {
  List<Purchase> findByCustomer(CanonicalId customer);

  @Query("select p.id from Purchase p where p.customer in :customers")
  List<CanonicalId> idsOf(List<CanonicalId> customers);

  @Query("select p.customer from Purchase p where p.quantity = :quantity")
  Page<CanonicalId> customersWith(int quantity, Pageable page);

  @Query(value = "select id from purchase where customer = :customer", nativeQuery = true)
  List<CanonicalId> nativeIdsOf(CanonicalId customer);

  @Query(
      value = "select sum(quantity) from purchase where customer = :customer",
      nativeQuery = true)
  long totalOf(CanonicalId customer);
}
