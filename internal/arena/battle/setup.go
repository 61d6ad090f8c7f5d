package battle

import (
	"fmt"
	"time"

	"devcontrolbot/internal/protocol"
)

// DefaultTurnTimeout is how long every official game type waits for an intent.
const DefaultTurnTimeout = 30 * time.Millisecond

// Preset is the setup of one of the official game types. Any two bots or more may play it.
func Preset(gameType string) (protocol.GameSetup, error) {
	setup := protocol.GameSetup{
		GameType: gameType, ArenaWidth: 800, ArenaHeight: 600, Rounds: 10, MinParticipants: minBots,
		GunCoolingRate: 0.1, MaxInactivityTurns: 450, TurnTimeoutMicros: int(DefaultTurnTimeout.Microseconds()),
		ReadyTimeoutMicros: 10_000_000, DefaultTurnsPerSecond: 30,
	}
	switch gameType {
	case "classic", "1v1":
	case "melee":
		setup.ArenaWidth, setup.ArenaHeight = 1000, 1000
	case "twinduel":
		setup.ArenaHeight, setup.Rounds = 800, 75
	default:
		return setup, fmt.Errorf("the presets are classic, 1v1, melee and twinduel, not %q", gameType)
	}
	return setup, nil
}
