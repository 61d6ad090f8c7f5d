package child

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrUnknown is what Parse returns for text that names nothing that can be started.
var ErrUnknown = errors.New("no such folder or command")

// Parse reads a bot given on the command line: a launcher folder, a program, or a command line for
// the shell. It also returns a name for the bot.
func Parse(text string) (name string, command Command, err error) {
	info, err := os.Stat(text)
	if err == nil && info.IsDir() {
		return Folder(text)
	}
	if err == nil {
		program, err := filepath.Abs(text)
		return text, Command{Args: []string{program}}, err
	}
	// One word is most likely a slip of the pen. Anything longer is for the shell to judge.
	if _, err := exec.LookPath(text); err != nil && len(strings.Fields(text)) < 2 {
		return "", command, ErrUnknown
	}
	return text, Shell(text), nil
}
