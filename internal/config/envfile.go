package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/joho/godotenv"
)

// mask hides from godotenv what it would expand, unescape or read as a second
// assignment; no value can hold the NUL that marks each. It also moves a comment
// to a line of its own, since godotenv cuts at the last " #" and not the first.
// Inside quotes that line break stays in the value, where unmask removes it.
var (
	mask = strings.NewReplacer(
		"$", "\x001", `\`, "\x002", "=", "\x003", ":", "\x004", " #", " \n#", "\t#", "\t\n#")
	unmask = strings.NewReplacer(
		"\x001", "$", "\x002", `\`, "\x003", "=", "\x004", ":", "\n", "")
)

type envFile struct {
	values  map[string]string
	skipped []skippedLine
}

type skippedLine struct {
	number int
	reason error
}

var (
	errNotAssignment = errors.New("not one NAME=value, or a quote is not closed")
	errNotText       = errors.New("not UTF-8 text")
)

// loadEnvFile sets the variables of the .env in dir that are not set yet.
func loadEnvFile(dir string, log *slog.Logger) error {
	named := variable("DEVCONTROLBOT_ENV_FILE")
	path := cmp.Or(named, filepath.Join(dir, ".env"))
	content, err := readFile(path)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		content, err = decode(content)
	}
	if err != nil {
		return fmt.Errorf("cannot read the settings file: %w", err)
	}

	file := parseEnvFile(string(content))
	for _, line := range file.skipped {
		log.Warn("line skipped", "file", path, "line", line.number, "reason", line.reason)
	}
	var taken []string
	for _, name := range slices.Sorted(maps.Keys(file.values)) {
		if _, isSet := os.LookupEnv(name); isSet {
			continue
		}
		if err := os.Setenv(name, file.values[name]); err != nil {
			return fmt.Errorf("%s: %s: %w", path, name, err)
		}
		taken = append(taken, name)
	}
	if len(taken) > 0 {
		log.Info("settings taken", "file", path, "names", strings.Join(taken, ","))
	}
	return nil
}

// parseEnvFile parses line by line, since one bad line makes godotenv give up.
func parseEnvFile(text string) envFile {
	file := envFile{values: map[string]string{}}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for index, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if name, value, err := parseAssignment(line); err != nil {
			file.skipped = append(file.skipped, skippedLine{number: index + 1, reason: err})
		} else {
			file.values[name] = value
		}
	}
	return file
}

func parseAssignment(line string) (name, value string, err error) {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return "", "", errNotText
	}
	left, right, found := strings.Cut(line, "=")
	// godotenv's error quotes the line, so it goes no further.
	parsed, err := godotenv.Unmarshal(mask.Replace(left) + "=" + mask.Replace(right))
	if found && err == nil && len(parsed) == 1 {
		for name, value := range parsed {
			if isVariableName(name) {
				return name, unmask.Replace(value), nil
			}
		}
	}
	return "", "", errNotAssignment
}

func isVariableName(name string) bool {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
	return name != "" && strings.Trim(name, allowed) == ""
}
