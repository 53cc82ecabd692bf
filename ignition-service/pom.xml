<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hostplane-ignition-service</artifactId>
  <description>Hands workers what they boot from</description>

  <properties>
    <start-class>io.hostplane.ignition.IgnitionApplication</start-class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-support</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-ignition</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>openshift-model</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-toml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>ignition-service</finalName>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>images</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.google.cloud.tools</groupId>
            <artifactId>jib-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
