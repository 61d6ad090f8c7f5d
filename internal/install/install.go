// Package install writes the folder that the official launcher boots: for a bot
// named D, the folder D with D.json and a start file.
package install

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Bot is what to install.
type Bot struct {
	Name     string
	Metadata []byte
	// Checkout is the folder whose run.sh the launcher should start. Without
	// one, the running binary is copied.
	Checkout string
}

type file struct {
	name    string
	content []byte
	mode    fs.FileMode
}

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

// Into writes or updates the bot's folder under root, and returns its path. If a
// file that it did not write is in the way, it changes nothing.
func (b Bot) Into(root string) (string, error) {
	folder := filepath.Join(root, b.Name)
	files, err := b.startFiles(runtime.GOOS)
	if err == nil {
		err = update(folder, append(files, file{b.Name + ".json", b.Metadata, plain}))
	}
	if err != nil {
		return "", fmt.Errorf("cannot install: %w", err)
	}
	return folder, nil
}

// startFiles never includes D.sh, which the launcher prefers to D but cannot
// start under a path with a space.
func (b Bot) startFiles(goos string) ([]file, error) {
	if b.Checkout != "" && goos != "windows" {
		script, err := startScript(b.Checkout)
		return []file{{b.Name, script, executable}}, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(self)
	if err != nil {
		return nil, err
	}
	if goos != "windows" {
		return []file{{b.Name, binary, executable}}, nil
	}
	// The launcher does not recognise D.exe by itself.
	return []file{
		{b.Name + ".exe", binary, executable},
		{b.Name + ".cmd", []byte(`@"%~dp0` + b.Name + `.exe" %*` + "\r\n"), plain},
	}, nil
}

// startScript records where Go is, since a launcher that was started from the
// desktop rarely has it on PATH.
func startScript(checkout string) ([]byte, error) {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "#!/bin/sh\n# Written by run.sh --install.\nexport PATH=%s:\"$PATH\"\nexec %s \"$@\"\n",
		shellQuote(filepath.Dir(goCommand)), shellQuote(filepath.Join(checkout, "run.sh"))), nil
}

func shellQuote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
