<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>flinkbook</groupId>
    <artifactId>flinkbook-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>flinkbook-tools</artifactId>
  <description>The commands of the launcher: install, check, handouts and bench.</description>

  <properties>
    <root>${project.basedir}/..</root>
    <distribution.folder>tools</distribution.folder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.dflib.jjava</groupId>
      <artifactId>jjava-jupyter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.15.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>flinkbook.tools.Cli</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>tools</classpathPrefix>
            </manifest>
          </archive>
          <outputDirectory>${distribution}</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
    <finalName>flinkbook</finalName>
  </build>
</project>
