#!/usr/bin/env bash
# Collect, export, tune and evaluate: bash examples/tuning/recipe.sh [FOLDER]
set -euo pipefail
tune="python $(dirname "$0")/tune.py"
out=${1:-runs/tuning}
model=${MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
tasks=${TASKS:-shop/status shop/loyalty shop/payment shop/tracking}

# Each seed is another world, so that there are no values to memorize.
for seed in $(seq "${SEEDS:-4}"); do
  brownout run $tasks --split train --seed "$seed" --trials 1 --clean \
    --model rule:careful --model rule:naive --out "$out/collected/$seed" >/dev/null
done
brownout export "$out"/collected/* --format sft --out "$out/sft.jsonl"
brownout export "$out"/collected/* --format preference --out "$out/pairs.jsonl"

$tune sft "$model" "$out/sft" "$out/sft.jsonl" --steps "${SFT_STEPS:-120}"
$tune dpo "$out/sft" "$out/dpo" "$out/pairs.jsonl" --steps "${DPO_STEPS:-20}"

brownout run $tasks --split test --trials 2 --clean --max-tokens 96 \
  --model "hf:$model" --model "$out/sft" --model "$out/dpo" --out "$out/evaluation"
