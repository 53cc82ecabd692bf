# The image of docker-compose.yml: the command, every service, and the Kubernetes programs. Its context is the checkout.

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress --projects packaging/distribution --also-make -Dquick -Dmaven.test.skip=true package \
    && mkdir -p /opt/hostplane \
    && tar -xzf packaging/distribution/target/hostplane-*.tar.gz -C /opt/hostplane --strip-components=1
RUN HOSTPLANE_CACHE=/tmp/cache /opt/hostplane/hostplane install-programs \
    && mkdir /opt/hostplane/programs \
    && mv /tmp/cache/programs/v*/* /opt/hostplane/programs/

FROM eclipse-temurin:25-jre
# A new volume takes its owner from this directory.
RUN install -d -o 1001 -g 1001 -m 700 /data
COPY --from=build /opt/hostplane /opt/hostplane
ENV PATH=/opt/hostplane:/opt/hostplane/programs:$PATH HOME=/tmp HOSTPLANE_CACHE=/data/cache
USER 1001:1001
WORKDIR /data
# The base image's entry point is for adding CA certificates, which a read-only container cannot do.
ENTRYPOINT []
CMD ["hostplane", "--help"]
