package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"slices"

	"devcontrolbot/internal/arena/battle"
	"devcontrolbot/internal/arena/table"
)

func radarCommand(flags *flag.FlagSet) action {
	venue := battle.Venue{Websockets: true}
	checkVenue := venueFlags(flags, &venue)
	rounds := count(flags, "rounds", 3, "rounds in each scene")
	sweep := flags.String("sweep", "plain", "the bot's sweep: plain or adaptive")
	return func(ctx context.Context, _ []string, out io.Writer) error {
		ours, err := battle.ParseContenders(battle.OwnName + " --sweep=" + *sweep)
		if err = cmp.Or(err, checkVenue()); err != nil {
			return usageError{err}
		}
		warnOfWithheld()
		scenes, err := battle.ShowRadar(ctx, venue, ours[0], *rounds)
		if err != nil {
			return err
		}
		rows := [][]string{slices.Concat([]string{"scene", "turns"}, battle.RadarHeadings, []string{"skipped"})}
		for _, scene := range scenes {
			rows = append(rows, slices.Concat([]string{scene.Name, fmt.Sprint(scene.Radar.Turns)}, scene.Radar.Cells(), []string{fmt.Sprint(scene.SkippedTurns)}))
		}
		_, err = fmt.Fprintf(out, "DevControlBot's radar, through its real client, on %s:\n\n%s", venue, table.Format(rows))
		return err
	}
}
