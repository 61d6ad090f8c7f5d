package gun

import (
	"math"

	"devcontrolbot/internal/fight/param"
	"devcontrolbot/internal/fight/wave"
	"devcontrolbot/internal/physics"
)

// optionSpacing is the degrees between two options: a fraction of a tank's width at any distance.
const optionSpacing = 1.0

var (
	aimWeight   = param.New("gun.aim", 0.6, 0, 5, "weight of a shot's own worth against the cover that it gives")
	holdCost    = param.New("gun.hold", 0.05, 0, 2, "cost of holding fire, for the shadows lost, as a share of the damage from a bullet")
	widestSwing = param.New("gun.swing", 30, 0, 90, "degrees from where the gun points in which it looks for a shot")
	lateCost    = param.New("gun.late", 0.04, 0, 1, "cost of a shot that the gun needs another turn to swing to, as a share of the damage from a bullet")
)

// choice is an offset on the wave of a shot.
type choice struct {
	shot   *shot
	offset float64
}

// weighOptions chooses among holding fire, the strong shot, and the weakest, which is cheap and casts
// the widest shadows. Either may go in any direction that the gun can reach. It returns nil to hold fire.
func (d *duel) weighOptions(strong *shot, outlook *outlook, cover Cover) *shot {
	w := d.world
	shots := []*shot{strong}
	if strong.Power > physics.MinPower {
		shots = append(shots, d.prepare(strong.Origin, physics.MinPower))
	}
	scale := w.Params.Of(aimWeight) / outlook.pointsPerDamageTaken()
	options := []wave.Option{{Worth: -w.Params.Of(holdCost) * outlook.theirs.damagePerShot()}}
	choices := []choice{{}}
	if w.Turn-d.lastFired > longestSilence {
		options[0].Worth = math.Inf(-1)
	}
	for _, s := range shots {
		miss, hit := outlook.stakes(s.Power)
		offer := func(offset float64) {
			direction, worth := s.Direction(offset), scale*(miss+(hit-miss)*d.record.chance(s, offset))
			if math.Abs(physics.Relative(direction-w.State.GunDirection)) > physics.MaxGunTurn {
				worth -= w.Params.Of(lateCost) * outlook.theirs.damagePerShot()
			}
			options = append(options, wave.Option{Flight: physics.Fire(s.Origin, direction, s.Power), Worth: worth})
			choices = append(choices, choice{s, offset})
		}
		offer(s.offset)
		if cover != nil {
			for swing := d.stray*optionSpacing - w.Params.Of(widestSwing); swing < w.Params.Of(widestSwing); swing += optionSpacing {
				offer(s.OffsetOf(w.State.GunDirection + swing))
			}
		}
	}
	chosen := worthiest(options)
	if cover != nil {
		chosen = cover.ChooseShot(options)
	}
	s := choices[chosen].shot
	if s != nil {
		s.offset = choices[chosen].offset
	}
	return s
}

func worthiest(options []wave.Option) (best int) {
	bestWorth := math.Inf(-1)
	for i, option := range options {
		if option.Worth > bestWorth {
			best, bestWorth = i, option.Worth
		}
	}
	return best
}
