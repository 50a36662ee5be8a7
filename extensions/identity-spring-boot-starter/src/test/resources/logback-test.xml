<configuration>
  <!-- Many tests fail a start on purpose, and assert on the cause. -->
  <root level="off"/>
</configuration>
