//! Which models may answer a `prompt`, and in what order.

use crate::options::{Model, Options};
use crate::runtime::caller::HostModel;

/// Our own option's models, and then the host's, or those that `agents` puts in their place.
pub fn chain(options: &Options, hosts: &[HostModel]) -> Vec<Model> {
    let mut all = options.webfetch.model.clone();
    for HostModel { agent, model } in hosts {
        let ours = agent.as_ref().map_or(Vec::new(), |agent| options.agent_models(agent));
        if ours.is_empty() {
            all.extend(model.clone());
        }
        all.extend(ours);
    }
    let mut chain = Vec::new();
    for model in all {
        if model.id.contains('/') && !chain.contains(&model) {
            chain.push(model);
        }
    }
    chain
}
