//go:build official

package interop

import (
	"os"
	"path/filepath"
	"testing"

	"devcontrolbot/internal/arena/battle"
)

// inHome returns the last file that matches the first pattern to match in TANKROYALE_HOME.
func inHome(t *testing.T, patterns ...string) string {
	t.Helper()
	home := os.Getenv("TANKROYALE_HOME")
	if !filepath.IsAbs(home) {
		t.Fatal("set TANKROYALE_HOME to the absolute path of the official downloads; see AGENTS.md")
	}
	for _, pattern := range patterns {
		if matches, _ := filepath.Glob(filepath.Join(home, pattern)); matches != nil {
			return matches[len(matches)-1]
		}
	}
	t.Fatalf("%s holds none of %q; see AGENTS.md", home, patterns)
	return ""
}

func jar(t *testing.T, program string) string {
	t.Helper()
	return inHome(t, "robocode-tankroyale-"+program+"-*.jar")
}

// officialServer has each battle start its own, on a free port and with random secrets.
func officialServer(t *testing.T) battle.Venue {
	t.Helper()
	return battle.Venue{Jar: jar(t, "server")}
}

// withSamples is a bot followed by the folders of Java sample bots.
func withSamples(t *testing.T, bot string, samples ...string) []string {
	t.Helper()
	bots := []string{bot}
	for _, name := range samples {
		source := filepath.Join(name, name+".java")
		bots = append(bots, filepath.Dir(inHome(t, source, filepath.Join("*", source))))
	}
	return bots
}
