package shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.json.JsonTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;

@JsonTest
class SliceTest {
  @Configuration
  static class Nothing {}

  @Test
  void jsonSliceHasTheBindingsAndNoMap(@Autowired ApplicationContext slice) {
    assertThat(slice.getBeanDefinitionNames())
        .containsAnyOf("canonidJackson2Module", "canonidJackson3Module")
        .doesNotContain("canonidIdentities");
  }
}
