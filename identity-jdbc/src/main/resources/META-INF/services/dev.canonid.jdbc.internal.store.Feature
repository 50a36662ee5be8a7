dev.canonid.jdbc.internal.calls.CallErasure
dev.canonid.jdbc.internal.work.WorkErasure
dev.canonid.jdbc.internal.sync.SyncFeature
dev.canonid.jdbc.internal.saga.SagaErasure
dev.canonid.jdbc.internal.review.ReviewFeature
