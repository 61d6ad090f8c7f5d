package child

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"devcontrolbot/internal/config"
)

// Folder is the command with which the official launcher would start the bot in a folder, and the
// bot's name.
func Folder(path string) (name string, command Command, err error) {
	if command.Dir, err = filepath.Abs(path); err != nil {
		return "", command, err
	}
	folder := filepath.Base(command.Dir)
	metadataPath := filepath.Join(command.Dir, folder+".json")
	metadata, err := os.ReadFile(metadataPath)
	if errors.Is(err, fs.ErrNotExist) {
		metadata, err = fmt.Appendf(nil, `{"name":%q,"version":"0.0.1","authors":["unknown"]}`, folder), nil
	}
	if err != nil {
		return "", command, err
	}
	identity, err := config.ParseMetadata(metadataPath, metadata)
	if err != nil {
		return "", command, err
	}
	var entry struct{ Base string }
	_ = json.Unmarshal(metadata, &entry) // the key is optional, and the file has been checked
	if command.Args = startArgs(command.Dir, cmp.Or(entry.Base, folder)); command.Args == nil {
		return "", command, fmt.Errorf("%s holds no bot to start: it needs %[2]s.sh, %[2]s, %[2]s.py, %[2]s.java or %[2]s.csproj (teams are not supported)", path, folder)
	}
	command.Env = []string{
		"BOT_BOOTED=true", "BOT_NAME=" + identity.Name, "BOT_VERSION=" + identity.Version,
		"BOT_AUTHORS=" + strings.Join(identity.Authors, ", "),
	}
	return identity.Name, command, nil
}

// startArgs tries start files in the launcher's order, and then its templates for bare sources.
func startArgs(dir, base string) []string {
	script, source := filepath.Join(dir, filepath.Base(dir)), filepath.Join(dir, base)
	classPath := strings.Join([]string{".", filepath.Join("..", "lib", "*")}, string(os.PathListSeparator))
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	for _, way := range []struct {
		system, file string
		args         []string
	}{
		{"windows", script + ".bat", []string{"cmd.exe", "/c", script + ".bat"}},
		{"windows", script + ".cmd", []string{"cmd.exe", "/c", script + ".cmd"}},
		{"darwin", script + ".command", []string{script + ".command"}},
		{"", script + ".sh", []string{"bash", "-c", `exec "$0"`, script + ".sh"}}, // bash runs one without "#!"
		{"", source + ".py", []string{python, source + ".py"}},
		{"", script, []string{script}},
		{"", source + ".java", []string{"java", "-cp", classPath, base + ".java"}},
		{"", source + ".class", []string{"java", "-cp", classPath, base}},
		{"", source + ".jar", []string{"java", "-jar", base + ".jar"}},
		{"", source + ".csproj", []string{"dotnet", "run", "-c", "Release"}},
	} {
		if info, err := os.Stat(way.file); err == nil && !info.IsDir() && cmp.Or(way.system, runtime.GOOS) == runtime.GOOS {
			return way.args
		}
	}
	return nil
}
