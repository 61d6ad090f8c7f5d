package main

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"devcontrolbot/internal/arena/match"
	"devcontrolbot/internal/arena/results"
	"devcontrolbot/internal/arena/roster"
	"devcontrolbot/internal/arena/schedule"
)

// runFlags are the flags of every command that plays a schedule.
type runFlags struct {
	preset                               string
	rounds, battles, jobs, width, height *int
	seed                                 *uint64
	turnTimeout                          time.Duration
	options                              match.Options
	checkVenue                           func() error

	results    string
	shard      schedule.Shard
	saves      []string
	saveLosses string
	open       bool
	output     outputFlags

	rules match.Rules // once checked
}

// addRunFlags makes cmd a command that plays. It takes the default and the meaning of --battles.
func addRunFlags(cmd *cobra.Command, battles int, battlesUsage string) *runFlags {
	f, flags := new(runFlags), cmd.Flags()
	flags.SortFlags = false
	f.battles = countFlag(flags, "battles", battles, battlesUsage)
	f.rounds = countFlag(flags, "rounds", 0, "rounds in a battle (default the preset's)")
	flags.StringVar(&f.preset, "preset", match.Presets[0], "official game `type`: "+strings.Join(match.Presets, ", "))
	f.width, f.height = sizeFlag(flags)
	f.seed = seedFlag(flags)
	f.jobs = countFlag(flags, "jobs", 0, "battles at a time (default what the cores allow)")
	f.output.add(flags)

	flags.StringArrayVar(&f.saves, "save", nil, "save the first battle to a `file`.html or .battle.gz (repeatable)")
	flags.BoolVar(&f.open, "open", false, "show the first battle in the default browser")
	flags.StringVar(&f.saveLosses, "save-losses", "", "keep replays of the first bot's worst battles in this `folder`")
	flags.BoolVar(&f.options.DebugGraphics, "debug-graphics", false, "switch on the bots' debug graphics, for replays")
	flags.StringVar(&f.options.LogDir, "logs", "", "keep every bot's output and console in this `folder`, by battle")
	flags.StringVar(&f.results, "results", "", "append each battle's result to this `file`, and play only what it lacks")
	flags.Func("shard", "play only part `I/N` of the run, with I from 1; it needs a seed", func(text string) (err error) {
		f.shard, err = schedule.ParseShard(text)
		return err
	})

	flags.DurationVar(&f.turnTimeout, "turn-timeout", 0, "skip a bot's turn after this `time` (default: the embedded engine waits, other servers allow 30ms)")
	flags.DurationVar(&f.options.JoinTimeout, "join-timeout", match.DefaultJoinTimeout, "`time` to wait for a bot to connect")
	flags.BoolVar(&f.options.Venue.Websockets, "websockets", false, "put built-in bots behind the real client too")
	f.checkVenue = venueFlags(flags, &f.options.Venue)

	cmd.Long += "\n\n" + roster.Help
	cmd.ValidArgsFunction = completeBots
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return f.check(cmd) }
	// These fail only for a flag that the command lacks.
	_ = cmd.RegisterFlagCompletionFunc("preset", cobra.FixedCompletions(match.Presets, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("against", completeBots)
	_ = cmd.MarkFlagDirname("save-losses")
	_ = cmd.MarkFlagDirname("logs")
	return f
}

// completeBots offers the built-in bots, and leaves the shell to offer files when none of them fits.
func completeBots(_ *cobra.Command, _ []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	for _, name := range roster.BuiltInNames() {
		if strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// check makes the rules from the flags.
func (f *runFlags) check(cmd *cobra.Command) error {
	rules, err := match.Preset(f.preset)
	err = cmp.Or(err, f.checkVenue())
	switch {
	case err != nil:
		return usageError(err)
	case f.options.JoinTimeout <= 0:
		return misuse("--join-timeout must be above zero")
	case cmd.Flags().Changed("turn-timeout") && f.turnTimeout < time.Microsecond:
		return misuse("--turn-timeout must be at least 1µs")
	}
	rules.Rounds, rules.Width, rules.Height = cmp.Or(*f.rounds, rules.Rounds), cmp.Or(*f.width, rules.Width), cmp.Or(*f.height, rules.Height)
	rules.TurnTimeoutMicros = int(f.turnTimeout.Microseconds())
	f.rules = rules
	return nil
}

// bot reads a BOT argument that must be one side.
func (f *runFlags) bot(ctx context.Context, text string) (roster.Side, error) {
	side, err := roster.Parse(ctx, text)
	if err != nil {
		return side, usageError(err)
	}
	return f.forPreset(side), nil
}

// bots reads BOT arguments, in which a folder of bot folders stands for all of them but the
// measured ones.
func (f *runFlags) bots(ctx context.Context, texts []string, measured ...roster.Side) ([]roster.Side, error) {
	sides, err := roster.ParseAll(ctx, texts, measured...)
	if err == nil && len(texts) > 0 && len(sides) == 0 {
		return nil, misuse("%s holds no opponent, only what is to be measured", texts[0])
	}
	for i, side := range sides {
		sides[i] = f.forPreset(side)
	}
	return sides, usageError(err)
}

func (f *runFlags) forPreset(side roster.Side) roster.Side {
	if f.preset == match.TwinDuel {
		return roster.Twin(side)
	}
	return side
}

// plan is the part of a run's plan that the flags decide. Without --seed it takes that of any stored results.
func (f *runFlags) plan(cmd *cobra.Command, stored *results.File) (schedule.Plan, error) {
	plan := schedule.Plan{Seed: *f.seed, Battles: *f.battles, Venue: f.options.Venue.String()}
	switch {
	case cmd.Flags().Changed("seed"):
	case stored != nil && stored.Plan != nil:
		plan.Seed = stored.Plan.Seed
	case f.shard.Count > 0:
		return plan, misuse("--shard needs --seed, so that all shards play parts of the same run")
	}
	return plan, nil
}

// rivals reads the arguments of a command in which all bots are alike, and names them apart.
func (f *runFlags) rivals(cmd *cobra.Command, texts []string) ([]roster.Side, error) {
	sides, err := f.bots(cmd.Context(), texts)
	if err == nil && len(sides) < 2 {
		err = lacks(cmd, "at least two bots")
	}
	roster.Distinguish(sides)
	return sides, err
}
