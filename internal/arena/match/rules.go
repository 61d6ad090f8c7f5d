package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"devcontrolbot/internal/arena/roster"
	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/protocol"
)

const (
	// DefaultTurnTimeout is how long every official game type waits for an intent.
	DefaultTurnTimeout = 30 * time.Millisecond

	// TwinDuel is the preset for two teams of two.
	TwinDuel = "twinduel"

	minSides = 2
)

// Presets are the names of the official game types, the default first.
var Presets = []string{"classic", "1v1", "melee", TwinDuel}

// readyTimeout is how long a bot may take over the start of a game. Tests shorten it.
var readyTimeout = 10 * time.Second

// Rules are the settings that can change a battle's outcome.
type Rules struct {
	Preset string `json:"preset"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Rounds int    `json:"rounds"`
	// TurnTimeoutMicros is 0 when none was asked for. The embedded server then waits for every bot.
	TurnTimeoutMicros int `json:"turnTimeoutMicros,omitempty"`
	// Forfeit has the others play on when a bot is lost. Its side scores nothing from that round on.
	Forfeit bool `json:"forfeit,omitempty"`
	// Stalls makes the first side lose an eighth of its turns, in runs of 1 to 4, as on a slow machine.
	Stalls bool `json:"stalls,omitempty"`
}

// Preset returns the rules of one of the official game types.
func Preset(name string) (Rules, error) {
	if !slices.Contains(Presets, name) {
		return Rules{}, fmt.Errorf("the presets are %s, not %q", strings.Join(Presets, ", "), name)
	}
	rules := Rules{Preset: name, Width: 800, Height: 600, Rounds: 10}
	switch name {
	case "melee":
		rules.Width, rules.Height = 1000, 1000
	case TwinDuel:
		rules.Height, rules.Rounds = 800, 75
	}
	return rules, nil
}

// Setup is the rules as a server takes them.
func (r Rules) Setup() protocol.GameSetup {
	return protocol.GameSetup{
		GameType:              r.Preset,
		ArenaWidth:            r.Width,
		ArenaHeight:           r.Height,
		Rounds:                r.Rounds,
		MinParticipants:       minSides,
		GunCoolingRate:        0.1,
		MaxInactivityTurns:    450,
		TurnTimeoutMicros:     int(r.turnTimeout().Microseconds()),
		ReadyTimeoutMicros:    int(readyTimeout.Microseconds()),
		DefaultTurnsPerSecond: 30,
	}
}

func (r Rules) turnTimeout() time.Duration {
	return cmp.Or(time.Duration(r.TurnTimeoutMicros)*time.Microsecond, DefaultTurnTimeout)
}

// Check reports why these sides cannot play by the rules.
func (r Rules) Check(sides []roster.Side) error {
	if len(sides) < minSides {
		return fmt.Errorf("a battle needs at least %d bots or teams", minSides)
	}
	tanks := 0
	for _, side := range sides {
		tanks += len(side.Members)
		if r.Preset == TwinDuel && side.Team && len(side.Members) != 2 {
			return fmt.Errorf("twinduel is for teams of two, and %q has %d members", side.Name, len(side.Members))
		}
	}
	return server.Check(new(r.Setup()), tanks)
}
