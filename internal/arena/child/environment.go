package child

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// setting finds the variables that change who a bot is or how it plays, in an environment or a
// .env. Inherited, they would make allies of enemies, or arm a bot whose name says otherwise.
var setting = regexp.MustCompile(`^[\s\x{FEFF}]*(?:export\s+)?((?:TEAM|BOT|DEVCONTROLBOT)_\w*)\s*=`)

// environment is the arena's own, less those settings, and keeps our bot from reading a .env.
func environment() []string {
	return append(slices.DeleteFunc(os.Environ(), setting.MatchString), "DEVCONTROLBOT_ENV_FILE="+os.DevNull)
}

// Withheld names the settings, in the environment and in ./.env, that no bot of the arena gets.
func Withheld() (names []string) {
	file, _ := os.ReadFile(".env") // it is optional
	for _, line := range slices.Concat(os.Environ(), strings.Split(string(file), "\n")) {
		if match := setting.FindStringSubmatch(line); match != nil {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
