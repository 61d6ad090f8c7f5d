// Package bot turns a tick into an intent: it asks each part, and paints the parts that work.
package bot

import (
	"math/rand/v2"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/profile"
	"devcontrolbot/internal/protocol"
	"devcontrolbot/internal/radar"
)

// A part is white until it is programmed, and black when it works.
const (
	unprogrammed = protocol.White
	working      = protocol.Black
)

// Bot is DevControlBot. With no options it drives its radar and nothing else.
type Bot struct {
	options Options
	random  *rand.Rand

	game      protocol.Game
	parts     *parts // nil while neither gun nor movement is on
	radar     *radar.Radar
	round     int
	painted   bool
	debugging bool
}

// New returns a bot with the chosen parts. The seed fixes all their luck.
func New(options Options, seed uint64) *Bot {
	return &Bot{options: options, random: rand.New(rand.NewPCG(seed, 0))}
}

// StartGame forgets everything.
func (b *Bot) StartGame(game protocol.Game) {
	b.game, b.radar, b.parts = game, nil, newParts(b.options, game, b.random)
}

// Observe takes in a tick.
func (b *Bot) Observe(tick *protocol.Tick) {
	if b.radar == nil || tick.RoundNumber != b.round {
		b.round, b.painted = tick.RoundNumber, false
		b.radar = sweeps.pick(b.options.Sweep, b.options.Fight)(&b.game)
	}
	b.debugging = tick.BotState.IsDebuggingEnabled
	b.radar.Observe(tick)
	b.options.Profile.Lap(profile.Radar)
	if b.parts != nil {
		b.parts.observe(tick)
	}
}

// Act answers the newest tick.
func (b *Bot) Act(intent *protocol.Intent) {
	intent.RadarTurnRate = b.radar.Turn()
	b.options.Profile.Lap(profile.Radar)
	if b.parts != nil {
		b.parts.act(intent)
	}
	// The server keeps colours until the round ends.
	if !b.painted {
		b.painted, intent.Colors = true, b.colors()
	}
	if b.debugging {
		intent.DebugGraphics = b.draw()
	}
}

func (b *Bot) colors() protocol.Colors {
	colors := protocol.Colors{Body: unprogrammed, Turret: unprogrammed, Gun: unprogrammed, Radar: working, Scan: working}
	if b.parts != nil {
		b.parts.paint(&colors)
	}
	return colors
}

func (b *Bot) draw() string {
	var canvas draw.Canvas
	b.radar.Draw(&canvas)
	if b.parts != nil {
		b.parts.draw(&canvas)
	}
	return canvas.SVG()
}
