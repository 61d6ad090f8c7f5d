// Package bot turns a tick into an intent: it asks each part, and paints the parts that work.
package bot

import (
	"devcontrolbot/internal/protocol"
	"devcontrolbot/internal/radar"
)

// Bot is DevControlBot.
type Bot struct {
	game    protocol.Game
	round   int
	painted bool
	radar   *radar.Radar
}

// New returns a bot with the chosen parts.
func New(_ Options, _ uint64) *Bot { return &Bot{} }

// StartGame forgets everything.
func (b *Bot) StartGame(game protocol.Game) { *b = Bot{game: game} }

// Observe takes in a tick.
func (b *Bot) Observe(tick *protocol.Tick) {
	if b.radar == nil || tick.RoundNumber != b.round {
		b.round, b.painted, b.radar = tick.RoundNumber, false, radar.New(&b.game)
	}
	b.radar.Observe(tick)
}

// Act answers the newest tick.
func (b *Bot) Act(intent *protocol.Intent) {
	intent.RadarTurnRate = b.radar.Turn()
	if !b.painted {
		b.painted = true
		intent.Colors = protocol.Colors{Body: protocol.White, Turret: protocol.White, Gun: protocol.White, Radar: protocol.Black, Scan: protocol.Black}
	}
}
