//! Which models may answer a `prompt`, and in what order.

use crate::effect::{HostModels, Model};
use crate::json::Lenient;
use serde_json::Value;

/// Reads a valid option: a list of pairs of id and variant.
pub fn listed(option: &Value, usual_variant: &Value) -> Vec<Model> {
    let model = |pair: &Value| Model {
        id: pair[0].text().to_owned(),
        variant: [pair[1].text(), usual_variant.text()]
            .into_iter()
            .find(|it| !it.is_empty())
            .map(Into::into),
    };
    option.items().iter().map(model).collect()
}

/// `agents` has our own options' models for `explorer` and `librarian`, which replace the host's.
pub fn chain(own: Vec<Model>, agents: [Vec<Model>; 2], host: &HostModels) -> Vec<Model> {
    let mut all = own;
    all.extend(host.small.clone());
    for (ours, hosts) in agents.into_iter().zip([&host.explorer, &host.librarian]) {
        all.extend(hosts.clone().filter(|_| ours.is_empty()));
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
