package fight_test

import (
	"testing"

	"devcontrolbot/internal/arena/match"
	"devcontrolbot/internal/arena/roster"
	"devcontrolbot/internal/testkit"
)

// playSides plays a seeded battle in an arena of some size, or with 0 in the preset's.
func playSides(t *testing.T, preset string, size, rounds int, bots ...string) []match.Side {
	t.Helper()
	return playSeed(t, 1, preset, size, rounds, bots...)
}

func playSeed(t *testing.T, seed uint64, preset string, size, rounds int, bots ...string) []match.Side {
	t.Helper()
	rules, err := match.Preset(preset)
	testkit.Must(t, err)
	rules.Rounds = rounds
	if size > 0 {
		rules.Width, rules.Height = size, size
	}
	sides, err := roster.ParseAll(t.Context(), bots)
	testkit.Must(t, err)
	result, err := match.Play(t.Context(), match.Battle{Seed: seed, Rules: rules, Sides: sides}, match.Options{})
	testkit.Must(t, err)
	return result.Sides
}

func TestADroidFightsByItsTeammatesScans(t *testing.T) {
	t.Parallel()
	droid := playSides(t, "twinduel", 0, 3, "team:"+strongest+" + droid:"+strongest, "team:walls + circle")[0].Members[1].Tally
	if droid.Hits < 10 || ratio(droid.Hits, droid.Shots) < 0.25 {
		t.Errorf("%d hits of %d shots", droid.Hits, droid.Shots)
	}
}

func TestADroidIsFoundByATeammateThatCouldLockAtOnce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		if droid := playSeed(t, seed, "classic", 0, 1, "team:"+strongest+" + droid:"+strongest, "sit")[0].Members[1].Tally; droid.Shots == 0 {
			t.Errorf("with seed %d the droid never fired", seed)
		}
	}
}

func TestFightFindsASittingTankInTheLargestOfficialArena(t *testing.T) {
	t.Parallel()
	const rounds = 5
	if won := playSides(t, "classic", 5000, rounds, strongest, "sit")[0].Members[0].Tally.Survivals; won < rounds {
		t.Errorf("won %d rounds of %d", won, rounds)
	}
}
