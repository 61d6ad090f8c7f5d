package world

import (
	"cmp"
	"math"

	"devcontrolbot/internal/physics"
)

// remembered is how many turns of a tank's past are kept: more than the slowest bullet needs to
// cross the radar's range.
const remembered = 256

// Moment is a tank in one turn.
type Moment struct {
	physics.Tank
	Forward       float64 // 1 or -1: the sign of its last speed that was not zero
	Moved         bool    // in this round, as far as we saw
	SinceReversal int     // turns since Forward changed
	SinceSlowing  int     // turns since it last lost speed
}

// Heading is the direction in which the tank moves, or last moved.
func (m Moment) Heading() float64 {
	if m.Forward < 0 {
		return m.Direction + 180
	}
	return m.Direction
}

// Track is one tank. Its Moment is the latest that we saw.
type Track struct {
	ID int
	Moment
	Energy    float64 // as last scanned, plus what we know has happened since
	SeenAt    int     // 0 until it is scanned in this round
	GunReady  int     // the first tick that it can answer with a shot
	LastPower float64 // of its last shot in this game

	ReportedAt int  // the turn of a teammate's last report; 0 if it sent none in this round
	Droid      bool // a teammate reported that it has no radar

	Ours, Theirs Marksmanship // our shots at it and its shots at us, in this game's duels

	past      *[remembered]Moment // nil in a world without a past
	changes   []Change            // the latest that were booked
	firstSeen int
	dead      bool
}

// Power is what the tank is likely to fire next.
func (t *Track) Power() float64 {
	const usual = 2.0
	return cmp.Or(t.LastPower, usual)
}

// At is the tank in a past turn. Turns between scans are interpolated, and a turn outside what we
// know gives the nearest that we do.
func (t *Track) At(turn int) *Moment {
	return &t.past[min(max(turn, t.firstSeen, t.SeenAt-remembered+1), t.SeenAt)%remembered]
}

// Step is the way that the tank went in a past turn.
func (t *Track) Step(turn int) physics.Segment {
	return physics.Segment{From: t.At(turn - 1).Point, To: t.At(turn).Point}
}

// Expected is where the tank is in a turn if it has held its course since we saw it.
func (t *Track) Expected(turn int, arena physics.Arena) physics.Point {
	return arena.Coast(&t.Tank, turn-t.SeenAt)
}

func (t *Track) beginRound(coolingRate float64) {
	t.SeenAt, t.ReportedAt, t.dead, t.changes = 0, 0, false, nil
	t.GunReady = physics.TurnsToCool(physics.StartGunHeat, coolingRate)
}

func (t *Track) see(turn int, tank physics.Tank, energy float64) {
	if t.SeenAt == 0 || turn-t.SeenAt >= remembered {
		t.Moment, t.firstSeen, t.SeenAt = Moment{Tank: tank, Forward: 1}, turn, turn-1
	}
	from, gap := t.Tank, turn-t.SeenAt
	for step := 1; step < gap; step++ {
		share := float64(step) / float64(gap)
		t.advance(physics.Tank{
			Point:     from.Add(tank.Sub(from.Point).Scale(share)),
			Direction: from.Direction + share*physics.Relative(tank.Direction-from.Direction),
			Speed:     from.Speed + share*(tank.Speed-from.Speed),
		})
	}
	t.advance(tank)
	t.Energy = energy
}

func (t *Track) advance(tank physics.Tank) {
	t.SinceReversal++
	t.SinceSlowing++
	t.Moved = t.Moved || tank.Speed != 0
	if tank.Speed*t.Forward < 0 {
		t.Forward, t.SinceReversal = -t.Forward, 0
	}
	if math.Abs(tank.Speed) < math.Abs(t.Speed) {
		t.SinceSlowing = 0
	}
	t.Tank = tank
	t.SeenAt++
	if t.past != nil {
		t.past[t.SeenAt%remembered] = t.Moment
	}
}
