package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/internal/link"
	"tableplay/internal/project"
)

func newLinkCommand() *cobra.Command {
	var flags programFlags
	var base string
	var blank bool
	command := &cobra.Command{
		Use:   "link FILE",
		Short: "Print a link that opens a program and its data in the playground",
		Long:  "Print a link that opens a program and its data in the playground. The link holds them itself: nothing is uploaded.",
		Args:  exactly(1, "the program to share"),
		RunE: func(command *cobra.Command, args []string) error {
			if !isWebAddress(base) {
				return fmt.Errorf("--base %s: write the whole address, such as https://example.org/play/", base)
			}
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			state, err := stateOf(request)
			if err != nil {
				return err
			}
			secrets := core.BlankSecrets(state)
			if blank {
				state = secrets.Blanked
			}
			command.PrintErr(describeSecrets(secrets.Found, blank, api.ParseLocale(request.Locale)))
			fragment, err := link.Encode(state)
			if err != nil {
				return err
			}
			page, _, _ := strings.Cut(base, "#")
			_, err = fmt.Fprintf(command.OutOrStdout(), "%s#%s\n", page, fragment)
			return err
		},
	}
	flags.register(command)
	command.Flags().StringVar(&base, "base", "http://"+defaultAddress+"/", "the playground's `URL`")
	command.Flags().BoolVar(&blank, "blank-secrets", true, "replace passwords, tokens and keys by "+api.BlankedSecret+"; =false keeps them")
	return command
}

// describeSecrets tells where secrets were found, and what became of them.
func describeSecrets(found []string, blanked bool, locale api.Locale) string {
	const mostListed = 10
	if len(found) == 0 {
		return ""
	}
	heading := "warning: the link holds passwords or tokens (%d), which anyone who has it can read:"
	switch {
	case blanked && locale == api.Chinese:
		heading = "提示：已从链接中抹去密码或令牌（%d 处）；--blank-secrets=false 可保留它们："
	case blanked:
		heading = "note: passwords or tokens (%d) are blanked in the link; --blank-secrets=false keeps them:"
	case locale == api.Chinese:
		heading = "警告：链接中含有密码或令牌（%d 处），任何拿到链接的人都能看到："
	}
	return fmt.Sprintf(heading, len(found)) + "\n  " + strings.Join(found[:min(len(found), mostListed)], "\n  ") + "\n"
}

// stateOf returns a request's state, with the content of its data files.
func stateOf(request api.Request) (api.State, error) {
	state := api.State{
		Program: request.Program, Language: request.Language, Release: request.Release, Files: request.Files,
		Options: request.Options, Events: request.Events, Table: request.Table,
	}
	// Whoever opens the link has a clock of their own.
	state.Options.Clock, state.Options.Seed = 0, 0
	for _, input := range request.Streams {
		text, err := core.StreamText(input, link.MaxStateBytes)
		if err != nil {
			return state, err
		}
		input.Text, input.Open, input.Read.Encoding = text, nil, ""
		state.Streams = append(state.Streams, input)
	}
	return state, nil
}

// isLink reports whether a command's argument is a link rather than a file.
func isLink(argument string) bool {
	if strings.HasPrefix(argument, "http://") || strings.HasPrefix(argument, "https://") {
		return true
	}
	_, err := os.Stat(argument)
	return err != nil && link.Is(argument) && project.LanguageOf(argument) == ""
}

// openLink returns the request of a long link, or of a short one, which it looks up at the link's own server.
func openLink(address string) (api.Request, error) {
	if site, id, short := link.Short(address); short {
		var err error
		if address, err = fetchFragment(site + "api/links/" + id); err != nil {
			return api.Request{}, fmt.Errorf("the short link cannot be opened: %w", err)
		}
	}
	state, err := link.Decode(address)
	if err != nil {
		return api.Request{}, fmt.Errorf("the link cannot be opened. %w", err)
	}
	return state.Request(), nil
}

func fetchFragment(address string) (string, error) {
	patience, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(patience, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("its server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	var stored struct{ Fragment string }
	if json.NewDecoder(io.LimitReader(response.Body, link.MaxFragmentBytes)).Decode(&stored) != nil {
		return "", errors.New("its server is not a tableplay server")
	}
	return stored.Fragment, nil
}
