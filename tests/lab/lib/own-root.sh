# shellcheck shell=bash
# A node with a root of its own, in which systemd can be process 1 and still reach nothing of the machine's.

# make_devices ROOT: no disk, no terminal.
make_devices() {
  local dev=$1/dev
  mount -t tmpfs -o mode=755 tmpfs "$dev"
  cp --archive /dev/{null,zero,full,random,urandom,tty,kmsg,fd,stdin,stdout,stderr} "$dev"
  mkdir "$dev"/{pts,shm}
  mount -t devpts -o newinstance,ptmxmode=666 devpts "$dev/pts"
  ln -s pts/ptmx "$dev/ptmx"
  touch "$dev/console" /var/log/console.log
  mount --bind /var/log/console.log "$dev/console"
}

# Of the kernel's settings, the node's own network stays writable, and so do the copies that a kubelet writes to.
protect_kernel() {
  mount --bind /proc/sys/net /proc/sys/net
  mount --rbind /proc/sys /proc/sys
  mount -o remount,bind,ro /proc/sys
  mount -o remount,bind,ro /sys
  # The node has no swap, whatever the machine has, until a test adds a line.
  head --lines 1 /proc/swaps >/run/swaps
  mount --bind /run/swaps /proc/swaps
}

# enter_own_root DIR LAYERS: keeps the node's private mounts, and loses sight of all other files.
enter_own_root() {
  local root=$1/root path
  mkdir -p "$root" "$1"/layers/{upper,work}
  mount -t overlay -o "lowerdir=$2,upperdir=$1/layers/upper,workdir=$1/layers/work" overlay "$root"
  protect_kernel
  make_devices "$root"
  touch "$root"/etc/{hosts,resolv.conf}
  for path in /proc /sys /run /var/lib /var/log; do mount --rbind "$path" "$root$path"; done
  for path in hosts resolv.conf; do mount --bind "$1/$path" "$root/etc/$path"; done
  cd "$root" || return
  pivot_root . .
  hash -r
  umount --lazy .
  cd /
}

# It may load no module and set no clock. Told that it is in a container, it leaves alone what else is the machine's.
become_systemd() {
  jobs -p | xargs kill
  exec env --ignore-environment container=lab setpriv --bounding-set -sys_module,-sys_time,-sys_rawio /lib/systemd/systemd
}
