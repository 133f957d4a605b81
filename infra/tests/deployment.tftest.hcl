mock_provider "google" {
  source = "./tests/mocks"
}

mock_provider "archive" {}

variables {
  project_id = "audit-host"
}

run "defaults" {
  assert {
    condition     = output.settings.POOLDRIFT_SCOPE == "audit-host" && keys(google_logging_project_sink.events) == ["audit-host"]
    error_message = "With no scope, the host project is audited."
  }
  assert {
    condition     = output.settings.POOLDRIFT_WORK_TOPIC == google_pubsub_topic.events.id && output.settings.POOLDRIFT_TOPIC == google_pubsub_topic.findings.id
    error_message = "Work goes to the events topic, and transitions to the findings topic."
  }
  assert {
    condition     = output.settings.POOLDRIFT_STATE == "gs://audit-host-pooldrift-state/state" && !contains(keys(output.settings), "POOLDRIFT_CONFIG")
    error_message = "The state is in its bucket, and there is no config file."
  }
  assert {
    condition     = alltrue([for name in keys(output.settings) : strcontains(file("../internal/config/settings/settings.go"), "\"${name}\"") if startswith(name, "POOLDRIFT_")])
    error_message = "Each setting is one that Audit reads."
  }
  assert {
    condition     = output.settings.POOLDRIFT_TABLE == local.findings_table && output.settings.POOLDRIFT_CAPACITY_TABLE == local.capacity_table
    error_message = "Audit is given both tables."
  }
  assert {
    condition     = google_storage_bucket_object.source.source == module.source.path && module.audit.function.build_config[0].source[0].storage_source[0].object == "source/${module.source.sha256}.zip"
    error_message = "Audit is built from the zip, under a name that changes with it."
  }
  assert {
    condition     = module.audit.function.service_config[0].service_account_email == "run@example.com" && endswith(module.audit.function.build_config[0].service_account, "/build@example.com")
    error_message = "Building and running have their own accounts."
  }
  assert {
    condition     = alltrue([for bucket in [google_storage_bucket.state, google_storage_bucket.source] : bucket.uniform_bucket_level_access && bucket.public_access_prevention == "enforced"])
    error_message = "The buckets are private."
  }
  assert {
    condition     = google_storage_bucket.state.versioning[0].enabled && one(google_storage_bucket.state.lifecycle_rule[0].condition).with_state == "ARCHIVED"
    error_message = "The state is versioned, and only old versions expire."
  }
  assert {
    condition     = alltrue([for service in local.audited.services : strcontains(google_logging_project_sink.events["audit-host"].filter, "(protoPayload.serviceName=\"${service.name}\" AND protoPayload.methodName=~\"${service.method_pattern}\")")])
    error_message = "The filter has each service with its own methods."
  }
  assert {
    condition     = google_cloud_scheduler_job.sweep.schedule == "*/15 * * * *" && base64decode(google_cloud_scheduler_job.sweep.pubsub_target[0].data) == "{\"pooldrift\":\"sweep\"}"
    error_message = "A sweep is published every 15 minutes."
  }
  assert {
    condition     = length(google_eventarc_trigger.audit_log) + length(google_organization_iam_custom_role.reader) == 0
    error_message = "One project needs neither Eventarc nor the organisation."
  }
  assert {
    condition     = strcontains(google_monitoring_alert_policy.subscription["Audit has dead letters"].conditions[0].condition_threshold[0].filter, "\"pooldrift-audit-dead-letters\"") && strcontains(google_monitoring_alert_policy.subscription["Audit is falling behind"].conditions[0].condition_threshold[0].filter, "\"pooldrift-audit\"")
    error_message = "Each alert watches its own subscription."
  }
  assert {
    condition     = strcontains(file("../internal/function/reconcile/sweep.go"), regex("jsonPayload.message=(\".*\")", google_logging_metric.sweeps.filter)[0])
    error_message = "The metric counts a line that a sweep logs."
  }
  assert {
    condition     = length(jsondecode(google_monitoring_dashboard.health.dashboard_json).gridLayout.widgets) == 3 + 4 * length(local.functions)
    error_message = "The dashboard has four charts for each function."
  }
  assert {
    condition     = output.smoke == "audit-host us-central1 pooldrift-audit pooldrift-sweep pooldrift-audit-dead-letters ${local.findings_table}"
    error_message = "The smoke script reads these six words, in this order."
  }
}

run "mixed_scope" {
  variables {
    scope              = ["ml-prod", "projects/ml-prod", "folders/11", "folders/12", "organizations/2"]
    organization_id    = "1"
    reservation_owners = ["gpu-capacity"]
  }

  assert {
    condition     = output.settings.POOLDRIFT_SCOPE == "folders/11,folders/12,ml-prod,organizations/2"
    error_message = "Each root is named once, and an owner is not one."
  }
  assert {
    condition     = keys(google_project_iam_member.reader) == ["gpu-capacity", "ml-prod"] && keys(google_folder_iam_member.reader) == ["folders/11", "folders/12"] && keys(google_organization_iam_member.reader) == ["2"]
    error_message = "The role is granted on the roots and owners, and not on the folders' organisation."
  }
  assert {
    condition     = google_folder_iam_member.reader["folders/11"].role == google_organization_iam_custom_role.reader["1"].name
    error_message = "A folder takes its own organisation's role."
  }
  assert {
    condition     = google_project_iam_custom_role.reader["ml-prod"].permissions == toset(local.audited.read_permissions) && !contains(local.audited.read_permissions, "resourcemanager.projects.list")
    error_message = "A project's role has only the reads."
  }
  assert {
    condition     = google_organization_iam_custom_role.reader["2"].permissions == setunion(local.audited.read_permissions, local.audited.scope_permissions)
    error_message = "An organisation's role can also list the scope."
  }
  assert {
    condition     = alltrue([for sink in merge(google_logging_folder_sink.events, google_logging_organization_sink.events) : sink.include_children && sink.filter == local.log_filter && sink.destination == "pubsub.googleapis.com/projects/audit-host/topics/events"])
    error_message = "Aggregated sinks send their children's entries to the events topic."
  }
  assert {
    condition     = keys(google_pubsub_topic_iam_member.sink) == ["2", "folders/11", "folders/12", "ml-prod"] && google_pubsub_topic_iam_member.sink["2"].member == "serviceAccount:organization-sink@example.com"
    error_message = "Each sink's writer may publish."
  }
}

run "eventarc" {
  command = plan
  variables {
    delivery = "eventarc"
  }

  assert {
    condition     = toset([for trigger in google_eventarc_trigger.audit_log : one([for match in trigger.matching_criteria : match.value if match.attribute == "methodName"])]) == toset(flatten(local.audited.services[*].methods))
    error_message = "There is a trigger for each method."
  }
  assert {
    condition     = length(toset(values(google_eventarc_trigger.audit_log)[*].name)) == length(google_eventarc_trigger.audit_log)
    error_message = "The triggers' names differ."
  }
  assert {
    condition     = length(google_logging_project_sink.events) == 0 && length(google_project_iam_member.event_receiver) == 1 && contains(keys(google_project_service.api), "eventarc.googleapis.com")
    error_message = "Eventarc, with its API and role, takes the sink's place."
  }
}

run "options" {
  variables {
    name           = "drift-eu"
    region         = "europe-west4"
    labels         = { team = "ml-infra" }
    config_file    = "tests/configs/no_routes.yaml"
    sweep_minutes  = 120
    max_instances  = 7
    alert_emails   = ["platform@example.com"]
    alert_channels = ["projects/audit-host/notificationChannels/9"]
  }

  assert {
    condition     = output.settings.POOLDRIFT_CONFIG == "gs://audit-host-drift-eu-source/config/${filesha256(var.config_file)}.yaml" && google_storage_bucket_iam_member.config[0].member == "serviceAccount:run@example.com"
    error_message = "The config file is readable, under a name that changes with it."
  }
  assert {
    condition     = module.audit.function.location == "europe-west4" && module.audit.function.labels.team == "ml-infra" && module.audit.function.service_config[0].max_instance_count == 7
    error_message = "The function takes the region, labels and instance limit."
  }
  assert {
    condition     = length(module.notify) + length(google_cloud_scheduler_job.tick) == 0 && output.notify_account == null && !contains(keys(google_project_service.api), "secretmanager.googleapis.com")
    error_message = "A config file without routes deploys nothing for Notify."
  }
  assert {
    condition     = google_project_iam_custom_role.reader["audit-host"].role_id == "drift_eu_reader"
    error_message = "A role's id has no hyphen."
  }
  assert {
    condition     = google_cloud_scheduler_job.sweep.schedule == "0 */2 * * *" && strcontains(google_monitoring_alert_policy.no_sweep.conditions[0].condition_prometheus_query_language[0].query, "user_drift_eu_sweeps{monitored_resource=\"cloud_run_revision\"}[240m]")
    error_message = "The schedule and its alert follow sweep_minutes."
  }
  assert {
    condition     = alltrue([for policy in concat(values(google_monitoring_alert_policy.subscription), [google_monitoring_alert_policy.no_sweep]) : length(policy.notification_channels) == 2])
    error_message = "Every alert goes to every channel."
  }
}
