# shellcheck shell=bash

# run_stages DEFAULTS [STAGE]...: calls stage_STAGE for each stage named, or else for each default.
run_stages() {
    local defaults=$1 stages stage start
    shift
    read -ra stages <<<"${*:-$defaults}"
    for stage in "${stages[@]}"; do
        if ! declare -F "stage_$stage" >/dev/null; then
            echo "There is no stage $stage; the stages are: $defaults" >&2
            return 2
        fi
        echo "== $stage"
        start=$SECONDS
        "stage_$stage"
        echo "== $stage passed in $((SECONDS - start)) s"
    done
}
