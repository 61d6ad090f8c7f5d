package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"strings"

	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/arena/wire"
)

func serveCommand(flags *flag.FlagSet) action {
	var options server.Options
	host := flags.String("host", "127.0.0.1", "`address` to listen on; 0.0.0.0 opens the server to other machines")
	port := flags.Uint("port", 7654, "`port` to listen on; 0 picks a free one")
	flags.IntVar(&options.TPS, "tps", 30, "turns per second; 0 or less is unthrottled")
	botSecrets := flags.String("bot-secrets", "", "comma-separated `secrets` that admit bots")
	controllerSecrets := flags.String("controller-secrets", "", "comma-separated `secrets` that admit controllers and observers")
	for short, long := range map[string]string{"p": "port", "t": "tps", "b": "bot-secrets", "c": "controller-secrets"} {
		flags.Var(flags.Lookup(long).Value, short, "short for --"+long)
	}
	seed := seedFlag(flags)
	return func(ctx context.Context, _ []string, out io.Writer) error {
		if *port > math.MaxUint16 {
			return misuse("--port must be at most 65535")
		}
		options.BotSecrets, options.ControllerSecrets = splitSecrets(*botSecrets), splitSecrets(*controllerSecrets)
		options.Seed, options.Log = *seed, slog.New(slog.NewTextHandler(out, nil))
		arena := server.New(options)
		defer arena.Close()
		listener, err := wire.Listen(net.JoinHostPort(*host, fmt.Sprint(*port)), arena.Serve)
		if err != nil {
			return err
		}
		defer listener.Close()
		options.Log.Info("listening", "url", listener.URL)
		<-ctx.Done()
		return nil
	}
}

// splitSecrets drops all white space, as the official server does.
func splitSecrets(list string) []string {
	return strings.FieldsFunc(strings.Join(strings.Fields(list), ""), func(r rune) bool { return r == ',' })
}
