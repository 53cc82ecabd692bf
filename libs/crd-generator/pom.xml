<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hostplane-crd-generator</artifactId>
  <description>Generates the chart's CRDs from the model. Only the tests run it.</description>

  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-api</artifactId>
    </dependency>
  </dependencies>
</project>
