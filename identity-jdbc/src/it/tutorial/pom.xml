<?xml version="1.0" encoding="UTF-8"?>
<!-- Only marks this folder as a project: prebuild.groovy puts each tutorial in a folder below it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>tutorial</artifactId>
  <version>1</version>
</project>
