package battle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devcontrolbot/internal/arena/table"
)

// RadarHeadings are the columns of RadarReport.Cells.
var RadarHeadings = []string{"scans/turn", "idle turns", "longest gap", "first contact"}

// Cells are the main radar figures, for a table.
func (r RadarReport) Cells() []string {
	return []string{figure("%.3f", r.ScansPerTurn, 1), fmt.Sprint(r.IdleTurns), fmt.Sprint(r.LongestGap), figure("%.1f", r.TurnsToContact, 1)}
}

// String is the report as a table, best bot first.
func (r *Report) String() string {
	bots := slices.SortedStableFunc(slices.Values(r.Bots), func(a, b BotReport) int { return cmp.Compare(b.Score, a.Score) })
	rows := [][]string{slices.Concat([]string{"bot", "score", "share", "95% interval", "survival", "hit rate"}, RadarHeadings, []string{"skipped"})}
	var faults strings.Builder
	for _, bot := range bots {
		interval := "-"
		if bot.ShareInterval != nil {
			interval = fmt.Sprintf("%.1f-%.1f%%", 100*bot.ShareInterval.Low, 100*bot.ShareInterval.High)
		}
		rows = append(rows, slices.Concat(
			[]string{bot.Name, fmt.Sprint(bot.Score), percent(bot.Share), interval, percent(&bot.Survival), percent(bot.HitRate)},
			bot.Radar.Cells(), []string{fmt.Sprint(bot.SkippedTurns)},
		))
		for _, fault := range bot.Faults {
			fmt.Fprintf(&faults, "fault: %s %s\n", table.Printable(bot.Name), table.Printable(fault))
		}
	}
	return fmt.Sprintf("%s%s%d × %d rounds at %d×%d on %s, seed %d: %d turns at %.0f turns/s\n",
		table.Format(rows), &faults, r.Battles, r.Rounds, r.Width, r.Height, r.Venue, r.Seed, r.Turns, r.TurnsPerSecond)
}

func percent(share *float64) string { return figure("%.1f%%", share, 100) }

func figure(format string, value *float64, scale float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value*scale)
}
