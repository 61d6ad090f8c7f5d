package battle

import (
	"slices"
	"time"

	"devcontrolbot/internal/arena/spy"
)

// ledger holds the raw sums of one or more battles.
type ledger struct {
	turns   int
	elapsed time.Duration // from each game's start to its end
	bots    []account     // by contender
}

type account struct {
	share   share
	tally   spy.Tally
	skipped int
	faults  []string
}

func newLedger(contenders int) *ledger { return &ledger{bots: make([]account, contenders)} }

func (l *ledger) add(other *ledger) {
	l.turns += other.turns
	l.elapsed += other.elapsed
	for i := range l.bots {
		sum, part := &l.bots[i], &other.bots[i]
		sum.share.add(part.share)
		sum.tally.Add(&part.tally)
		sum.skipped += part.skipped
		for _, fault := range part.faults {
			sum.blame(fault)
		}
	}
}

// blame keeps the faults sorted, since battles finish in any order.
func (a *account) blame(fault string) {
	if i, known := slices.BinarySearch(a.faults, fault); fault != "" && !known {
		a.faults = slices.Insert(a.faults, i, fault)
	}
}

func (l *ledger) report(series *Series) *Report {
	report := &Report{
		Venue: series.Venue.String(), Width: series.Setup.ArenaWidth, Height: series.Setup.ArenaHeight,
		Battles: series.Battles, Rounds: series.Setup.Rounds, Seed: series.Seed,
		Turns: l.turns, TurnsPerSecond: float64(l.turns) / max(l.elapsed, time.Microsecond).Seconds(),
	}
	for i, account := range l.bots {
		tally := &account.tally
		bot := BotReport{
			Name: series.Contenders[i].Name, Score: int(account.share.own),
			Share: ratio(int(account.share.own), int(account.share.all)), ShareInterval: account.share.interval(),
			Survival: float64(tally.Survivals) / account.share.rounds, Shots: tally.Shots, HitRate: ratio(tally.Hits, tally.Shots),
			Radar: radarReport(tally.Radar(), 0), SkippedTurns: account.skipped, Faults: account.faults,
		}
		for enemies, radar := range tally.ByEnemies {
			if radar.Turns > 0 {
				bot.RadarByEnemies = append(bot.RadarByEnemies, radarReport(radar, enemies))
			}
		}
		report.Bots = append(report.Bots, bot)
	}
	return report
}

func radarReport(radar spy.Radar, enemies int) RadarReport {
	return RadarReport{
		Enemies: enemies, Turns: radar.Turns, ScansPerTurn: ratio(radar.Scans, radar.Turns), IdleTurns: radar.Idle,
		Slips: radar.Slips, LongestGap: radar.LongestGap, MeanAge: ratio(radar.Age, radar.Chances),
		TurnsToContact: ratio(radar.TurnsToContact, radar.Contacts),
	}
}

// ratio is nil where there is nothing to divide by.
func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
