---
terraform_backend_defaults:
  type: gcs
vars:
  project_id: ml-prod
  reservation: res
