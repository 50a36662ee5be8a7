package shop;

import static org.springframework.security.config.Customizer.withDefaults;

import dev.canonid.console.ConsoleUser;
import dev.canonid.spring.ConsoleAccess;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/** Puts the console, and nothing else, behind a login. */
@Configuration
@ConditionalOnWebApplication
class BackOffice {
  // docs:start starter-console
  @Bean
  ConsoleAccess consoleAccess() {
    return request ->
        request.isUserInRole("SUPPORT")
            ? Optional.of(ConsoleUser.of(request.getRemoteUser(), request.isUserInRole("STEWARD")))
            : Optional.empty();
  }

  // docs:end

  @Bean
  SecurityFilterChain login(HttpSecurity http) throws Exception {
    return http.securityMatcher("/canonid/**", "/login", "/default-ui.css")
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .formLogin(withDefaults())
        .build();
  }
}
