"""Healthy: ResNet-50 training at batch 128, which keeps the GPU busy. Usage: torch_resnet50.py [STEPS]"""

import sys
import time

import torch
import torchvision

model = torchvision.models.resnet50().cuda()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
images = torch.randn(128, 3, 224, 224, device="cuda")
labels = torch.randint(1000, (128,), device="cuda")


def step() -> float:
    optimizer.zero_grad()
    loss = torch.nn.functional.cross_entropy(model(images), labels)
    loss.backward()
    optimizer.step()
    return float(loss.item())


for _ in range(3):
    step()
start = time.perf_counter()
losses = [step() for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 40)]
print(f"seconds: {time.perf_counter() - start:.6f}")
print(f"loss: {losses[-1]:.3f}")
