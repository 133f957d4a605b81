mock_provider "google" {
  source = "./tests/mocks"
}

mock_provider "archive" {}

variables {
  project_id = "audit-host"
}

run "a_baseline_that_the_function_cannot_reach" {
  command = plan
  variables {
    config_file = "tests/configs/local_baseline.yaml"
  }
  expect_failures = [google_storage_bucket_object.config]
}

run "a_token_that_the_function_lacks" {
  command = plan
  variables {
    config_file = "tests/configs/ocean_by_variable.yaml"
  }
  expect_failures = [google_storage_bucket_object.config]
}

run "baselines_and_ocean" {
  command = plan
  variables {
    config_file = "tests/configs/additions.yaml"
  }
  assert {
    condition     = one(values(google_storage_bucket_iam_member.baseline)).condition[0].expression == "resource.name == \"projects/_/buckets/tf-state/objects/prod/default.tfstate\" || resource.name == \"projects/_/buckets/tf-state/objects/prod/default.tflock\""
    error_message = "Audit may read the state and its lock, and no other object."
  }
  assert {
    condition     = keys(google_secret_manager_secret_iam_member.ocean) == ["projects/vault/secrets/spot"] && contains(keys(google_project_service.api), "secretmanager.googleapis.com")
    error_message = "Audit may read the Spot token."
  }
}
