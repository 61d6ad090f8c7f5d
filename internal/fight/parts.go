package fight

import (
	"math/rand/v2"

	"devcontrolbot/internal/bot"
	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/fight/gun"
	"devcontrolbot/internal/fight/movement"
	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/team"
	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/profile"
	"devcontrolbot/internal/protocol"
	"devcontrolbot/internal/radar"
)

// Sweep turns the radar in place of the plain SWEEP. It lasts for one round.
type Sweep interface {
	// Observe takes in every tick, also during LOCK.
	Observe(tick *protocol.Tick)
	// Turn is the radar's turn rate in answer to the newest tick.
	Turn() float64
}

// Gun turns the gun and fires it, in the world that it was made with. It lasts for one game.
type Gun interface {
	// StartRound is called before each round's first tick.
	StartRound()
	// Observe is called after the world has taken in each tick.
	Observe()
	// Aim answers the newest tick. next is where our tank will be after this turn.
	Aim(next physics.Point) gun.Order
	// Draw adds to the debug graphics.
	Draw(canvas *draw.Canvas)
}

// parts is the chosen sweep, gun and movement as one bot.Part. Any of the three can be nil.
type parts struct {
	newSweep    sweepMaker
	newGun      gunMaker
	newMovement movementMaker
	params      param.Values
	random      *rand.Rand
	profile     *profile.Profile

	game     protocol.Game
	radar    *radar.Radar
	sweep    Sweep
	world    *world.World  // nil with neither gun nor movement
	channel  *team.Channel // set with world
	gun      Gun
	movement movement.Movement
}

func (p *parts) StartGame(game protocol.Game) {
	p.game = game
	if p.newGun == nil && p.newMovement == nil {
		return
	}
	p.world = world.New(game)
	p.world.Params = p.params
	p.channel = team.NewChannel(&p.game)
	if p.newGun != nil {
		p.gun = p.newGun(p.world)
	}
	if p.newMovement != nil {
		p.movement = p.newMovement(p.world, p.random)
	}
	protector, canProtect := p.gun.(*gun.Gun)
	if cover, ok := p.movement.(gun.Cover); ok && canProtect {
		protector.Protect(cover)
	}
}

func (p *parts) StartRound(radar *radar.Radar) {
	p.radar = radar
	if p.newSweep != nil {
		p.sweep = p.newSweep(&p.game)
	}
	if p.world != nil {
		p.world.StartRound()
	}
	if p.movement != nil {
		p.movement.StartRound()
	}
	if p.gun != nil {
		p.gun.StartRound()
	}
}

func (p *parts) Observe(tick *protocol.Tick) {
	if p.sweep != nil {
		p.sweep.Observe(tick)
	}
	p.profile.Lap(profile.Radar)
	if p.world != nil {
		p.world.ObserveWith(tick, p.channel.Receive(tick))
		p.profile.Lap(profile.Track)
	}
	if p.movement != nil {
		p.movement.Observe()
		p.profile.Lap(profile.Movement)
	}
	if p.gun != nil {
		p.gun.Observe()
		p.profile.Lap(profile.Gun)
	}
}

// Act asks the movement before the gun, since the gun aims from where that takes the tank.
func (p *parts) Act(intent *protocol.Intent) {
	if p.sweep != nil && p.radar.Mode() == radar.Sweep {
		intent.RadarTurnRate = p.radarTurn()
	}
	p.profile.Lap(profile.Radar)
	if p.world == nil {
		return
	}
	intent.TurnIndependently() // so that the lock holds, whatever body and gun do
	intent.TeamMessages = p.channel.Send(p.world.Report())
	if p.channel.Looking(p.world) {
		intent.RadarTurnRate = physics.MaxRadarTurn
	}
	if p.movement != nil {
		intent.Drive = p.movement.Drive()
		p.profile.Lap(profile.Movement)
	}
	intent.Drive = p.channel.Mark(p.world.Me.Tank, intent.Drive)
	if p.gun != nil {
		next := p.world.Me.Tank
		p.world.Arena.Step(&next, intent.Drive)
		order := p.gun.Aim(next.Point)
		intent.GunTurnRate, intent.Firepower = order.TurnRate, order.Firepower
		p.profile.Lap(profile.Gun)
	}
}

// radarTurn leaves the other enemies to the teammates' radars if it can, and otherwise sweeps.
func (p *parts) radarTurn() float64 {
	if p.world != nil {
		if turn, watching := team.Watch(p.world); watching {
			return turn
		}
	}
	return p.sweep.Turn()
}

func (p *parts) Paint(colors *protocol.Colors) {
	if p.movement != nil {
		colors.Body = bot.Working
	}
	if p.gun != nil {
		colors.Turret, colors.Gun = bot.Working, bot.Working
	}
}

func (p *parts) Draw(canvas *draw.Canvas) {
	if p.movement != nil {
		p.movement.Draw(canvas)
	}
	if p.gun != nil {
		p.gun.Draw(canvas)
	}
}
