from swarmselect.optimizers.top_ranked import top_ranked as sift
