# shellcheck shell=bash
# Packages of any of Debian's suites, unpacked in the user's cache. apt gets a state of its own, so the machine's
# sources and packages stay as they are, and no package's script runs.

debian_mirror=http://deb.debian.org/debian
debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

# unpack_debian_packages TARGET SUITE APT_ARGUMENT...
unpack_debian_packages() {
  local target=$1 suite=$2 work=$1.partial apt package folder
  shift 2
  require apt-get:apt dpkg-deb:dpkg
  [ -r $debian_keyring ] || fail "Missing: $debian_keyring. On Debian and Ubuntu: apt install debian-archive-keyring"
  rm -rf "$work"
  mkdir -p "$work"/{lists/partial,archives/partial,empty,root/usr/{bin,sbin,lib,lib64}}
  touch "$work/status"
  echo "deb [signed-by=$debian_keyring target=Packages] $debian_mirror $suite main" >"$work/sources.list"
  apt=(env --chdir "$work/archives" apt-get -qq -o "Dir::State=$work" -o "Dir::State::status=$work/status"
    -o "Dir::Cache=$work" -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/empty"
    -o "Dir::Etc::PreferencesParts=$work/empty")
  step "Getting ${target##*/} from Debian $suite"
  { "${apt[@]}" --error-on=any update && "${apt[@]}" "$@"; } >&2 ||
    fail "apt could not get ${target##*/} from Debian $suite. If it lacks a key, update the package debian-archive-keyring."
  for folder in bin sbin lib lib64; do ln -s "usr/$folder" "$work/root/$folder"; done
  for package in "$work"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$work/root" \
      --exclude ./usr/share/doc --exclude ./usr/share/locale --exclude ./usr/share/man || fail "Cannot unpack $package."
  done
  mv "$work/root" "$target"
  rm -rf "$work"
}

# debian_files NAME SUITE APT_ARGUMENT...: prints a directory with the files of the packages that apt-get fetches,
# by "download PACKAGE..." or, with their dependencies, by "install --download-only PACKAGE...".
debian_files() {
  local target
  target=${cache:?}/lab/debian/$(sha256sum <<<"$*" | cut -c1-12)/$1
  mkdir -p "${target%/*}"
  (
    flock 9
    [ -d "$target" ] || unpack_debian_packages "$target" "${@:2}"
  ) 9>"$target.lock" && echo "$target"
}
