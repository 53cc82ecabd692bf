# Publishes a release for each tag such as v1.2.3. packaging/distribution/release holds the steps, and docs/getting-started/images.md describes them.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    # This image has a JDK 17, Maven, Helm, Docker and gh.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Log in to the registry
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"

      - name: Build, and push the images and the chart
        run: packaging/distribution/release "$GITHUB_REF_NAME" "ghcr.io/$GITHUB_REPOSITORY"

      - name: Attach the files to the tag
        env:
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          gh release create "$GITHUB_REF_NAME" target/release/* --verify-tag --prerelease="$PRERELEASE" \
            --notes "See [the changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
