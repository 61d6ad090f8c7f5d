package physics

import "math"

// The limits of a tank. Rates are per turn.
const (
	TankRadius   = 18.0
	MaxSpeed     = 8.0
	MaxGunTurn   = 20.0
	MaxRadarTurn = 45.0
	Acceleration = 1.0
	Braking      = 2.0
)

// Energy: what a tank starts with, and what it loses other than to bullets.
const (
	StartEnergy      = 100.0
	DroidStartEnergy = 120.0
	RamDamage        = 0.6
	InactivityDamage = 0.1
)

// Tank is a tank's body: where it is and how it moves.
type Tank struct {
	Point
	Direction float64 `json:"direction"`
	Speed     float64 `json:"speed"`
}

// Drive is what a tank asks of its body for one turn.
type Drive struct {
	TargetSpeed float64 `json:"targetSpeed,omitempty"`
	TurnRate    float64 `json:"turnRate,omitempty"`
}

// Dead reports whether a tank with this energy leaves the round.
func Dead(energy float64) bool { return energy < 0 }

// Enabled reports whether a tank with this energy can act. Between this and dead it is disabled.
func Enabled(energy float64) bool { return energy >= 1e-6 }

// MaxTurn is how far the body can turn at a speed.
func MaxTurn(speed float64) float64 { return 10 - 0.75*math.Abs(speed) }

// WallDamage is the cost of driving into a wall.
func WallDamage(speed float64) float64 { return max(math.Abs(speed)/2-1, 0) }

// NextSpeed is the speed one turn later. Unlike in classic Robocode, a target of exactly 0 stops
// the tank at once, and a target behind it leaves speed/2 - 1.
func NextSpeed(speed, target float64) float64 {
	switch {
	case speed < 0:
		return -NextSpeed(-speed, -target)
	case speed == 0:
		return Clamp(target, Acceleration)
	case target == 0:
		return 0
	case target < 0:
		return -(1 - speed/Braking) * Acceleration
	case target >= speed:
		return min(speed+min(target-speed, Acceleration), MaxSpeed)
	}
	return speed + max(target-speed, -Braking)
}

// Move plays one turn in open ground: the new speed along the old direction, then the turn,
// which it returns as limited.
func (t *Tank) Move(drive Drive) (turned float64) {
	t.Speed = NextSpeed(t.Speed, drive.TargetSpeed)
	if t.Speed != 0 {
		t.Point = t.Project(t.Direction, t.Speed)
	}
	turned = Clamp(drive.TurnRate, MaxTurn(t.Speed))
	t.Direction = Normalize(t.Direction + turned)
	return turned
}

// Rams reports whether the tank is driving, forward or backward, toward other.
func (t *Tank) Rams(other Point) bool {
	off := math.Abs(Relative(t.Bearing(other) - t.Direction))
	return t.Speed > 0 && off < 90 || t.Speed < 0 && off > 90
}

// Collide reports whether tanks at two points touch.
func Collide(p, q Point) bool { return p.Within(q, 2*TankRadius) }
