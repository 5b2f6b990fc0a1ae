<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>flinkbook</groupId>
  <artifactId>flinkbook-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Flinkbook</name>
  <description>Java notebooks for learning and trying Apache Flink's DataStream API.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>kernel/api</module>
    <module>kernel/shell</module>
    <module>kernel/helper</module>
    <module>kernel/broker</module>
    <module>kernel/resolver</module>
    <module>tools</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <flink.version>1.20.5</flink.version>
    <slf4j.version>2.0.17</slf4j.version>
    <root>${project.basedir}</root>
    <!-- Each module puts its jar and its libraries into its own folder of the distribution. -->
    <distribution>${root}/target/flinkbook</distribution>
    <distribution.folder>lib</distribution.folder>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.dflib.jjava</groupId>
        <artifactId>jjava-jupyter</artifactId>
        <version>1.0-a6</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm</artifactId>
        <version>9.9.1</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compilerArgs>
            <!-- Linking each string concatenation at run time slows the kernel's start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <outputDirectory>${distribution}/${distribution.folder}</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>copy-libraries</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>flinkbook</excludeGroupIds>
              <outputDirectory>${distribution}/${distribution.folder}</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The tests and the checks of style and types, which a learner's set-up need not wait for. -->
      <id>test</id>
      <modules>
        <module>tests</module>
      </modules>
    </profile>
  </profiles>
</project>
