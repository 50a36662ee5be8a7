package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.canonid.CanonicalId;
import dev.canonid.jdbc.TestDatabase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.SerializationUtils;

/** Without the starter, JSON and columns keep the forms that they have had since release 0.1.0. */
class OldFormsTest {
  private final CanonicalId id = CanonicalId.generate();

  @Entity(name = "note")
  static class Note {
    @Id int number;
    CanonicalId customer;
  }

  @Test
  void jsonIsAnObject() throws Exception {
    ObjectMapper json = new ObjectMapper().findAndRegisterModules();
    String old = "{\"value\":\"" + id + "\"}";

    assertThat(json.writeValueAsString(id)).isEqualTo(old);
    assertThat(json.readValue(old, CanonicalId.class)).isEqualTo(id);
    assertThatThrownBy(() -> json.readValue("\"" + id + "\"", CanonicalId.class))
        .isInstanceOf(MismatchedInputException.class);
  }

  @Test
  void columnHoldsTheSerializedForm() {
    String url = TestDatabase.POSTGRESQL.newUrl();
    Note note = new Note();
    note.customer = id;
    try (SessionFactory hibernate =
        new Configuration()
            .addAnnotatedClass(Note.class)
            .setProperty("hibernate.connection.url", url)
            .setProperty("hibernate.hbm2ddl.auto", "create-only")
            .buildSessionFactory()) {
      hibernate.inTransaction(session -> session.persist(note));
    }

    assertThat(
            new JdbcTemplate(new DriverManagerDataSource(url))
                .queryForObject("select customer from note", byte[].class))
        .isEqualTo(SerializationUtils.serialize(id));
  }
}
