<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hostplane-client</artifactId>
  <description>What a front end needs to inspect and operate hosted clusters</description>

  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-pki</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-jdk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
