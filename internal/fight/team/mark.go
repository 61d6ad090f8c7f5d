package team

import (
	"math"
	"slices"

	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/physics"
)

// The official Java and .NET clients throw on a message whose type they cannot load, and they have no
// type in common. So no message may go to a teammate before it is known to be ours. Ours show it in the
// last digits of their direction, which any scan has.
const (
	markSpacing = 1.0 / 1024 // degrees; a full turn is a multiple of it
	markOffset  = markSpacing / math.Phi
	// markSlack allows for rounding. A random direction passes once in 500 million.
	markSlack = 1e-12
	// lookEvery is the turns between two looks for a teammate. The first is while the guns are still hot.
	lookEvery = 100
)

func offMark(direction float64) float64 { return math.Remainder(direction-markOffset, markSpacing) }

func marked(direction float64) bool { return math.Abs(offMark(direction)) < markSlack }

// Mark changes a drive by a thousandth of a degree, so that our tank can be told by its direction.
// Once every teammate is known to be ours, it leaves the drive as it is.
func (c *Channel) Mark(tank physics.Tank, drive physics.Drive) physics.Drive {
	if c.allOurs() {
		return drive
	}
	sharpest := physics.MaxTurn(physics.NextSpeed(tank.Speed, drive.TargetSpeed))
	drive.TurnRate = physics.Clamp(drive.TurnRate, sharpest-markSpacing)
	drive.TurnRate -= offMark(tank.Direction + drive.TurnRate)
	return drive
}

// Looking reports whether the radar should circle in this turn, for a teammate that may be ours and
// that it has not seen in this round. A radar that is locked on a lone enemy would never see the mark.
func (c *Channel) Looking(w *world.World) bool {
	const revolution = int(360 / physics.MaxRadarTurn)
	return (w.Turn-1)%lookEvery < revolution && slices.ContainsFunc(c.game.TeammateIDs, func(id int) bool {
		return !slices.Contains(c.peers, id) && w.Track(id).SeenAt == 0
	})
}
