// Package movement holds the optional ways to drive. Each is pure, lasts for one game, and predicts
// with package physics alone.
package movement

import (
	"math"

	"devcontrolbot/internal/draw"
	"devcontrolbot/internal/physics"
)

// Movement drives the body of the tank in a world that it was made with.
type Movement interface {
	// Observe is called after the world has taken in each tick.
	Observe()
	// Drive answers the newest tick.
	Drive() physics.Drive
	// Draw shows what the last Drive was thinking.
	Draw(canvas *draw.Canvas)
}

// Toward drives along a heading at full speed, backward if that is the shorter turn.
func Toward(tank *physics.Tank, heading float64) physics.Drive {
	drive := physics.Drive{TargetSpeed: physics.MaxSpeed, TurnRate: physics.Relative(heading - tank.Direction)}
	if math.Abs(drive.TurnRate) > 90 {
		drive = physics.Drive{TargetSpeed: -physics.MaxSpeed, TurnRate: physics.Relative(drive.TurnRate + 180)}
	}
	// A dead stop is instant, so above this speed it is the quicker way to reverse.
	if tank.Speed*drive.TargetSpeed < 0 && math.Abs(tank.Speed) > physics.Braking {
		drive.TargetSpeed = 0
	}
	return drive
}
