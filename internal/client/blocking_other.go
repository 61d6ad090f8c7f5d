//go:build !unix

package client

func setBlocking(uintptr, bool) bool { return false }
