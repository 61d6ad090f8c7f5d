package battle

import (
	"context"
	"slices"
)

// Scene is the radar's work in one kind of fight.
type Scene struct {
	Name         string
	Radar        RadarReport
	SkippedTurns int
}

// ShowRadar measures a bot's radar in a duel, against two enemies, and in a melee that thins to a
// duel, since sparring bots leave a bot that never fires for last.
func ShowRadar(ctx context.Context, venue Venue, bot Contender, rounds int) ([]Scene, error) {
	var scenes []Scene
	for _, scene := range []struct {
		name    string
		enemies []string
		alive   int // the turns that count; 0 is all
	}{
		{"duel", []string{"walls"}, 0},
		{"two enemies", []string{"walls", "circle"}, 2},
		{"melee, then duel", []string{"walls", "circle", "wander", "ram"}, 0},
	} {
		series, err := NewSeries("classic", scene.enemies...)
		if err != nil {
			return nil, err
		}
		series.Contenders = slices.Insert(series.Contenders, 0, bot)
		series.Setup.Rounds, series.Venue, series.Seed = rounds, venue, 1
		report, err := series.Run(ctx)
		if err != nil {
			return nil, err
		}
		ours := &report.Bots[0]
		radar := ours.Radar
		if scene.alive > 0 {
			radar = ours.RadarAgainst(scene.alive)
		}
		scenes = append(scenes, Scene{scene.name, radar, ours.SkippedTurns})
	}
	return scenes, nil
}
