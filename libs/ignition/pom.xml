<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hostplane-ignition</artifactId>
  <description>Validates and merges Ignition configs</description>

  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-text</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
