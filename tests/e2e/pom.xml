<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hostplane</groupId>
    <artifactId>hostplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hostplane-e2e</artifactId>
  <description>Tests and benchmarks of the whole product</description>

  <dependencies>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-crd-generator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-hosted-cluster-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-control-plane-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-guest-config-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-ignition-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-bmac-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-cli</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- For the order of the build: a test unpacks the archive. -->
    <dependency>
      <groupId>io.hostplane</groupId>
      <artifactId>hostplane-distribution</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The whole-product tests run the packaged jars, so they come after the package phase. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Classes overlap within one JVM, so that they share one installation. With more than three at once, the
               lab's pods would request more than a node of two cores has. -->
          <forkCount>1</forkCount>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled=true
              junit.jupiter.execution.parallel.mode.classes.default=concurrent
              junit.jupiter.execution.parallel.config.executor-service=worker_thread_pool
              junit.jupiter.execution.parallel.config.strategy=fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism=3
              junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$OrderAnnotation
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Only the tests' JVM enters the lab, so Maven keeps its network. -->
    <profile>
      <id>lab</id>
      <properties>
        <skipITs>false</skipITs>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <includes>
                <include>**/*Lab.java</include>
              </includes>
              <!-- It needs the previous release, which tests/lab/run upgrade installs. -->
              <excludes>
                <exclude>**/UpgradeLab.java</exclude>
              </excludes>
              <failIfNoTests>true</failIfNoTests>
              <jvm>${maven.multiModuleProjectDirectory}/tests/lab/bin/java</jvm>
              <environmentVariables>
                <JAVA_HOME>${java.home}</JAVA_HOME>
              </environmentVariables>
              <reportsDirectory>${project.build.directory}/lab-reports</reportsDirectory>
              <summaryFile>${project.build.directory}/lab-reports/failsafe-summary.xml</summaryFile>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
