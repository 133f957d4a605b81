// Package settings reads and checks the settings, which the functions and the command line share.
package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/gcp/table"
	"github.com/pooldrift/pooldrift/internal/source/scope"
)

// Settings are given as environment variables or flags.
type Settings struct {
	Scope, State, Topic, Table, CapacityTable, WorkTopic, ConfigFile, Endpoint string
	// Baselines come from the command line, and add to those of the config.
	Baselines []string
}

// A Setting is one of the settings, with the names that it goes by.
type Setting struct {
	Variable, Flag, Help string
	Value                *string
	// check vets a value. It is called for an empty one only if that is not allowed.
	check    func(string) error
	required bool
}

// Each lists the settings.
func (s *Settings) Each() []Setting {
	return []Setting{
		{"POOLDRIFT_SCOPE", "scope", "project ids, folders/N and organizations/N to audit, separated by commas", &s.Scope, succeeds(scope.Parse), true},
		// An instance's own disk is lost with it, and every finding would be announced again.
		{"POOLDRIFT_STATE", "state", "gs://BUCKET/PREFIX or a directory for the state", &s.State, checkState, os.Getenv("K_SERVICE") != ""},
		{"POOLDRIFT_TOPIC", "topic", "projects/P/topics/T to publish transitions to", &s.Topic, checkTopic, false},
		{"POOLDRIFT_TABLE", "table", "PROJECT.DATASET.TABLE to append transitions to", &s.Table, checkTable, false},
		{"POOLDRIFT_CAPACITY_TABLE", "capacity-table", "PROJECT.DATASET.TABLE to which each sweep appends every reservation's size and use", &s.CapacityTable, checkTable, false},
		{"POOLDRIFT_WORK_TOPIC", "work-topic", "projects/P/topics/T that feeds Audit, for sweeps to fan out through", &s.WorkTopic, s.checkWorkTopic, false},
		{"POOLDRIFT_CONFIG", "config", "path or gs://BUCKET/OBJECT of the config file", &s.ConfigFile, checkPlace("gs://BUCKET/OBJECT"), false},
		{"POOLDRIFT_API_ENDPOINT", "api-endpoint", "loopback stand-in for Google's APIs", &s.Endpoint, succeeds(gcp.Connect), false},
	}
}

// FromEnvironment reads the settings from their variables.
func FromEnvironment() Settings {
	var s Settings
	for _, setting := range s.Each() {
		*setting.Value = strings.TrimSpace(os.Getenv(setting.Variable))
	}
	return s
}

// Check names every setting that is missing or malformed. It calls no API.
func (s Settings) Check() error { return s.check(true) }

// CheckWithoutScope is [Settings.Check] for Notify, which audits nothing.
func (s Settings) CheckWithoutScope() error { return s.check(false) }

func (s Settings) check(needsScope bool) error {
	var errs []error
	for _, setting := range s.Each() {
		if *setting.Value == "" && (!setting.required || setting.Value == &s.Scope && !needsScope) {
			continue
		}
		if err := setting.check(*setting.Value); err != nil {
			errs = append(errs, fmt.Errorf("%s (--%s): %w", setting.Variable, setting.Flag, err))
		}
	}
	return errors.Join(errs...)
}

func succeeds[T any](parse func(string) (T, error)) func(string) error {
	return func(value string) error {
		_, err := parse(value)
		return err
	}
}

var (
	bucketForm = regexp.MustCompile(`^gs://([a-z0-9][a-z0-9._-]+)(?:/(.*?))?/*$`)
	topicForm  = regexp.MustCompile(`^projects/[a-z0-9][a-z0-9.:-]*/topics/[A-Za-z][\w.~+%-]*$`)
	// The bq tool writes a colon after the project.
	tableForm = regexp.MustCompile(`^([a-z0-9][a-z0-9.:-]*)[.:](\w+)\.([\pL\pN_-]+)$`)

	checkTopic = hasForm(topicForm, "projects/PROJECT/topics/TOPIC")
	checkTable = hasForm(tableForm, "PROJECT.DATASET.TABLE")
)

func hasForm(form *regexp.Regexp, spelled string) func(string) error {
	return func(value string) error {
		if !form.MatchString(value) {
			return fmt.Errorf("%q is not of the form %s", value, spelled)
		}
		return nil
	}
}

func checkState(value string) error {
	if value == "" {
		return errors.New("on Cloud Run this must be set, as gs://BUCKET/PREFIX")
	}
	return checkPlace("gs://BUCKET/PREFIX")(value)
}

// checkPlace takes any path, and of addresses only those in Cloud Storage.
func checkPlace(spelled string) func(string) error {
	return func(value string) error {
		if strings.Contains(value, "://") || strings.HasPrefix(value, "gs:") {
			return hasForm(bucketForm, spelled)(value)
		}
		return nil
	}
}

func (s *Settings) checkWorkTopic(value string) error {
	if value == s.Topic {
		return errors.New("this must not be the topic for transitions")
	}
	return checkTopic(value)
}

// TableName takes apart the value of a table's setting. It reports false for one that is not set.
func TableName(value string) (name table.Name, ok bool) {
	if parts := tableForm.FindStringSubmatch(value); parts != nil {
		return table.Name{Project: parts[1], Dataset: parts[2], Table: parts[3]}, true
	}
	return name, false
}

// StateBucket returns the bucket and the prefix of the state. It reports false if the state is in a directory.
func (s Settings) StateBucket() (bucket, prefix string, ok bool) {
	if parts := bucketForm.FindStringSubmatch(s.State); parts != nil {
		return parts[1], parts[2], true
	}
	return "", "", false
}

// StateDirectory is where the state is kept if it is not in a bucket.
func (s Settings) StateDirectory() (string, error) {
	if s.State != "" {
		return s.State, nil
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "pooldrift", "state"), err
}
