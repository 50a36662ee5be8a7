package dev.canonid.examples.payment;

import dev.canonid.ExternalId;
import dev.canonid.examples.support.JsonReply;
import dev.canonid.examples.support.JsonServer;

/** The shop's endpoint for the partner's webhooks. The partner repeats one until it gets a 200. */
record Webhook(Signatures signatures, Charges charges) implements JsonServer.Handler {
  @Override
  public JsonReply handle(JsonServer.Request request) {
    if (!signatures.verify(request.body(), request.header(Signatures.HEADER))) {
      return JsonReply.of(401, "the signature does not match");
    }
    Wire.Charge charge = Wire.GSON.fromJson(request.body(), Wire.Charge.class);
    if (charge == null
        || charge.reference() == null
        || charge.status() == null
        || charge.status() == Wire.Status.PENDING) {
      return JsonReply.of(400, "a webhook has a reference, and the status SUCCEEDED or DECLINED");
    }
    // A webhook can overtake the reply that names its reference.
    return charges.complete(ExternalId.of(charge.reference()), charge.status())
        ? JsonReply.of(200, "recorded")
        : JsonReply.of(503, "no payment has this reference yet");
  }
}
