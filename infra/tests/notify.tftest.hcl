mock_provider "google" {
  source = "./tests/mocks"
}

mock_provider "archive" {}

variables {
  project_id  = "audit-host"
  config_file = "tests/configs/routes.yaml"
  notify_secrets = {
    SLACK_URL   = "slack-url"
    PD_KEY      = "projects/vault/secrets/pagerduty/versions/2"
    HOOK_URL    = "hook/versions/1"
    HOOK_SECRET = "projects/audit-host/secrets/hook"
  }
}

run "a_route_without_its_secret" {
  command = plan
  variables {
    notify_secrets = { SLACK_URL = "slack-url", PD_KEY = "pagerduty", HOOK_URL = "hook" }
  }
  expect_failures = [var.notify_secrets]
}

run "a_value_in_place_of_a_name" {
  command = plan
  variables {
    notify_secrets = { SLACK_URL = "https://hooks.example.com/T0/B0", PD_KEY = "pagerduty", HOOK_URL = "hook", HOOK_SECRET = "hook" }
  }
  expect_failures = [var.notify_secrets]
}

run "secrets_without_routes" {
  command = plan
  variables {
    config_file = null
  }
  expect_failures = [var.notify_secrets]
}

run "routes" {
  assert {
    condition     = module.notify[0].function.build_config[0].entry_point == "Notify" && module.notify[0].function.service_config[0].service_account_email == "notify@example.com" && module.notify[0].function.service_config[0].max_instance_count == 1
    error_message = "Notify is one instance, with its own account."
  }
  assert {
    condition     = module.notify[0].function.service_config[0].environment_variables == tomap({ POOLDRIFT_STATE = "gs://audit-host-pooldrift-state/notify", POOLDRIFT_CONFIG = output.settings.POOLDRIFT_CONFIG, LOG_EXECUTION_ID = "true" })
    error_message = "Notify has its own state and Audit's config file, and no scope."
  }
  assert {
    condition     = [for s in module.notify[0].function.service_config[0].secret_environment_variables : "${s.key} ${s.project_id} ${s.secret} ${s.version}"] == ["HOOK_SECRET audit-host hook latest", "HOOK_URL audit-host hook 1", "PD_KEY vault pagerduty 2", "SLACK_URL audit-host slack-url latest"]
    error_message = "Each form of a secret's name becomes a variable."
  }
  assert {
    condition     = keys(google_secret_manager_secret_iam_member.notify) == ["audit-host/hook", "audit-host/slack-url", "vault/pagerduty"] && toset(values(google_secret_manager_secret_iam_member.notify)[*].member) == toset(["serviceAccount:notify@example.com"]) && length(module.audit.function.service_config[0].secret_environment_variables) == 0
    error_message = "Each secret is granted once, and to Notify alone."
  }
  assert {
    condition     = endswith(google_storage_bucket_iam_member.notify_state[0].condition[0].expression, "/audit-host-pooldrift-state/objects/notify/\")") && endswith(google_storage_bucket_iam_member.notify_config[0].condition[0].expression, "/audit-host-pooldrift-source/objects/config/\")")
    error_message = "Notify reaches neither Audit's state nor the source."
  }
  assert {
    condition     = base64decode(jsondecode(base64decode(google_cloud_scheduler_job.tick[0].http_target[0].body)).message.data) == "{\"pooldrift\":\"tick\"}" && length(google_cloud_scheduler_job.tick[0].pubsub_target) == 0
    error_message = "The tick has the form of a push, and passes through no topic."
  }
  assert {
    condition     = google_cloud_scheduler_job.tick[0].http_target[0].uri == "${module.notify[0].function.service_config[0].uri}/" && google_cloud_scheduler_job.tick[0].http_target[0].oidc_token[0].service_account_email == google_service_account.push.email
    error_message = "The tick calls Notify as the account that may."
  }
  assert {
    condition     = strcontains(google_monitoring_alert_policy.subscription["Notify has dead letters"].conditions[0].condition_threshold[0].filter, "\"pooldrift-notify-dead-letters\"")
    error_message = "Notify's own dead letters are watched."
  }
  assert {
    condition     = strcontains(google_monitoring_alert_policy.undelivered[0].conditions[0].condition_matched_log[0].filter, "service_name=\"pooldrift-notify\"") && length(google_monitoring_alert_policy.undelivered[0].alert_strategy[0].notification_rate_limit) == 1
    error_message = "Notify's log is watched, with the rate limit that the API requires."
  }
  assert {
    condition = alltrue([
      for line in flatten([for name in fileset("../internal/function/notify", "*.go") : regexall("ErrorContext\\(ctx, \"([^\"]+)", file("../internal/function/notify/${name}"))]) :
      can(regex(regex("message=~\"(.*)\"", google_monitoring_alert_policy.undelivered[0].conditions[0].condition_matched_log[0].filter)[0], line))
    ]) && alltrue([for line in local.undelivered_lines : strcontains("${file("../internal/function/notify/drain.go")}${file("../internal/function/notify/notify.go")}", "ErrorContext(ctx, \"${line}")])
    error_message = "The policy matches each error that a route logs, and names no other."
  }
}
