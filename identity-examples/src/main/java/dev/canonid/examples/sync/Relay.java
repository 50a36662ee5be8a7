package dev.canonid.examples.sync;

import dev.canonid.CanonicalId;
import dev.canonid.EraseResult;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.examples.sync.Api.Post;
import dev.canonid.examples.sync.Wire.Changed;
import dev.canonid.examples.sync.Wire.Erased;
import dev.canonid.examples.sync.Wire.Merged;
import dev.canonid.jdbc.messaging.Envelope;

/**
 * Carries one webhook from its system to the other, in the inbox's transaction. Wherever an ID is
 * not known yet, the adapter throws: all is rolled back, and the webhook parks until it is.
 */
record Relay(Identities map, Link from, Link to) {
  void carry(Envelope webhook) {
    String key = webhook.messageId().value();
    String json = webhook.payloadText();
    switch (webhook.type()) {
      case "Changed" -> onChanged(key, Wire.GSON.fromJson(json, Changed.class));
      case "Merged" -> onMerged(key, Wire.GSON.fromJson(json, Merged.class));
      case "Erased" -> onErased(key, Wire.GSON.fromJson(json, Erased.class));
      default -> {}
    }
  }

  // docs:start sync-changed
  private void onChanged(String key, Changed event) {
    from.sync()
        .incoming(ExternalId.of(event.id()), event.customer().state(), event.version())
        .ifPresent(id -> to.save(key, id, event.customer()));
  }

  // docs:end

  // docs:start sync-merged
  private void onMerged(String key, Merged event) {
    CanonicalId kept = from.ids().toCanonical(ExternalId.of(event.kept()));
    CanonicalId duplicate = from.ids().toCanonical(ExternalId.of(event.duplicate()));
    if (kept.equals(duplicate)) {
      return; // The echo of our own merge.
    }
    ExternalId keptThere = to.ids().toLegacy(kept);
    ExternalId duplicateThere = to.ids().toLegacy(duplicate);
    from.mute(ExternalId.of(event.duplicate()));
    to.mute(duplicateThere);
    map.merge(kept, duplicate);
    to.write(key, kept, Post.merge(duplicateThere, keptThere));
  }

  // docs:end

  // docs:start sync-erased
  private void onErased(String key, Erased event) {
    CanonicalId id = from.ids().toCanonical(ExternalId.of(event.id()));
    to.awaitCreate(id); // Its record must go too.
    EraseResult erased = map.steward().eraseAndSuppress(id);
    to.write(key, id, Post.erase(to.recordsAmong(erased.aliases())));
  }
  // docs:end
}
