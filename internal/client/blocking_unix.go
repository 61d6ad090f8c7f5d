//go:build unix

package client

import "syscall"

func setBlocking(fd uintptr, on bool) bool { return syscall.SetNonblock(int(fd), !on) == nil }
