package bot

import "flag"

// Options choose the optional parts. The zero value is the radar alone.
type Options struct {
	Sweep, Gun, Movement string
	Fight, Profile       bool
}

// Register adds a flag for each option.
func (o *Options) Register(flags *flag.FlagSet) {
	flags.StringVar(&o.Sweep, "sweep", "plain", "")
	flags.StringVar(&o.Gun, "gun", "none", "")
	flags.StringVar(&o.Movement, "movement", "none", "")
	flags.BoolVar(&o.Fight, "fight", false, "")
	flags.BoolVar(&o.Profile, "profile", false, "")
}
