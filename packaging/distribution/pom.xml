<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hostplane-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive that runs without a checkout</description>

  <!-- Each one's executable jar goes into lib/. Optional, so that who depends on this module does not get them. -->
  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-cli</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-hosted-cluster-service</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-control-plane-service</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-guest-config-service</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-ignition-service</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-bmac-service</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>hostplane-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <descriptors>
            <descriptor>archive.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
          <overrideUid>0</overrideUid>
          <overrideGid>0</overrideGid>
          <overrideUserName>root</overrideUserName>
          <overrideGroupName>root</overrideGroupName>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Lists every library of the command and the services in target/bom.json. -->
    <profile>
      <id>sbom</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.cyclonedx</groupId>
            <artifactId>cyclonedx-maven-plugin</artifactId>
            <executions>
              <!-- Spring Boot's parent has this one, which would describe a module's own jar. -->
              <execution>
                <id>default</id>
                <phase>none</phase>
              </execution>
              <execution>
                <id>release</id>
                <phase>package</phase>
                <goals>
                  <goal>makeBom</goal>
                </goals>
                <configuration>
                  <projectType>application</projectType>
                  <outputFormat>json</outputFormat>
                  <skipAttach>true</skipAttach>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
